v1beta1:
  CommonInstancetypesDeployment: {enabled: bool}
  applicationAwareConfig: &quota
    allowApplicationAwareClusterResourceQuota: bool
    namespaceSelector: *labelSelector
    vmiCalcConfigName: string
  certConfig: &certConfig {ca: {duration: string, renewBefore: string}, server: {duration: string, renewBefore: string}}
  changedBlockTrackingLabelSelectors: &changedBlockTrackingLabelSelectors
    namespaceLabelSelector: *labelSelector
    virtualMachineLabelSelector: *labelSelector
  commonBootImageNamespace: string
  commonTemplatesNamespace: string
  dataImportCronTemplates: &dataImportCronTemplates
    - metadata: *metadata
      spec:
        garbageCollect: string
        importsToKeep: int
        managedDataSource!: string
        retentionPolicy: string
        schedule!: string
        serviceAccountName: string
        template:
          apiVersion: string
          kind: string
          metadata: *metadata
          spec:
            checkpoints: [{current: string, previous: string}]
            contentType: one of kubevirt archive
            finalCheckpoint: bool
            preallocation: bool
            priorityClassName: string
            pvc: *claimSpec
            serviceAccountName: string
            source:
              blank: mapping
              gcs: {secretRef: string, url: string}
              http:
                certConfigMap: string
                checksum: string
                extraHeaders: [string]
                insecureSkipVerify: bool
                secretExtraHeaders: [string]
                secretRef: string
                url: string
              imageio: {certConfigMap: string, diskId: string, insecureSkipVerify: bool, secretRef: string, url: string}
              pvc: {name: string, namespace: string}
              registry:
                certConfigMap: string
                imageStream: string
                platform: {architecture: string}
                pullMethod: string
                secretRef: string
                url: string
              s3: {certConfigMap: string, secretRef: string, url: string}
              snapshot: {name: string, namespace: string}
              upload: mapping
              vddk:
                backingFile: string
                certConfigMap: string
                extraArgs: string
                initImageURL: string
                secretRef: string
                thumbprint: string
                url: string
                uuid: string
            sourceRef: {kind: string, name: string, namespace: string}
            storage: *claimSpec
          status: mapping
  defaultCPUModel: string
  defaultRuntimeClass: string
  deployVmConsoleProxy: bool
  enableApplicationAwareQuota: bool
  enableCommonBootImageImport: bool
  evictionStrategy: one of None LiveMigrate LiveMigrateIfPossible External
  featureGates:
    alignCPUs: bool
    autoResourceLimits: bool
    containerPathVolumes: bool
    decentralizedLiveMigration: bool
    declarativeHotplugVolumes: bool
    deployKubeSecondaryDNS: bool
    deployKubevirtIpamController: bool
    deployTektonTaskResources: bool
    deployVmConsoleProxy: bool
    disableMDevConfiguration: bool
    downwardMetrics: bool
    enableApplicationAwareQuota: bool
    enableCommonBootImageImport: bool
    enableManagedTenantQuota: bool
    enableMultiArchBootImageImport: bool
    incrementalBackup: bool
    nonRoot: bool
    objectGraph: bool
    persistentReservation: bool
    primaryUserDefinedNetworkBinding: bool
    root: bool # retired
    videoConfig: bool
    withHostPassthroughCPU: bool
  filesystemOverhead: {global: string, storageClass: {"*": string}}
  higherWorkloadDensity: {memoryOvercommitPercentage: int 10..}
  hypervisors: [{name: one of kvm hyperv-direct}]
  infra: &infra {nodePlacement: &nodePlacement {affinity: *affinity, nodeSelector: {"*": string}, tolerations: [*toleration]}}
  instancetypeConfig: &instancetypeConfig {referencePolicy: one of reference expand expandAll}
  ksmConfiguration: {nodeLabelSelector: *labelSelector}
  kubeMacPoolConfiguration: {rangeEnd: string, rangeStart: string}
  kubeSecondaryDNSNameServerIP: string
  liveMigrationConfig: &liveMigrationConfig
    allowAutoConverge: bool
    allowPostCopy: bool
    allowWorkloadDisruption: bool
    bandwidthPerMigration: string
    completionTimeoutPerGiB: int
    network: string
    parallelMigrationsPerCluster: int
    parallelOutboundMigrationsPerNode: int
    progressTimeout: int
  liveUpdateConfiguration: &liveUpdateConfiguration {maxCpuSockets: int, maxGuest: int|string, maxHotplugRatio: int}
  localStorageClassName: string
  logVerbosityConfig: &logVerbosityConfig
    cdi: int
    kubevirt:
      nodeVerbosity: {"*": int}
      virtAPI: int
      virtController: int
      virtHandler: int
      virtLauncher: int
      virtOperator: int
      virtSynchronizationController: int
  mediatedDevicesConfiguration:
    mediatedDeviceTypes: [string]
    mediatedDevicesTypes: [string]
    nodeMediatedDeviceTypes: [{mediatedDeviceTypes: [string], mediatedDevicesTypes: [string], nodeSelector!: {"*": string}}]
  networkBinding: &networkBinding
    "*":
      computeResourceOverhead: *resources
      domainAttachmentType: string
      downwardAPI: string
      migration: {method: string}
      networkAttachmentDefinition: string
      sidecarImage: string
  obsoleteCPUs: {cpuModels: [string], minCPUModel: string}
  permittedHostDevices: &permittedHostDevices
    mediatedDevices: [{disabled: bool, externalResourceProvider: bool, mdevNameSelector!: string, resourceName!: string}]
    pciHostDevices: [{disabled: bool, externalResourceProvider: bool, pciDeviceSelector!: string, resourceName!: string}]
    usbHostDevices:
      - {disabled: bool, externalResourceProvider: bool, resourceName!: string, selectors: [{product: string, vendor: string}]}
  resourceRequirements:
    autoCPULimitNamespaceLabelSelector: *labelSelector
    storageWorkloads: *resources
    vmiCPUAllocationRatio: int 1..
  roleAggregationStrategy: one of AggregateToDefault Manual
  scratchSpaceStorageClass: string
  storageImport: {insecureRegistries: [string]}
  tektonPipelinesNamespace: string
  tektonTasksNamespace: string
  tlsSecurityProfile: &tlsSecurityProfile
    custom: {ciphers: [string], minTLSVersion: one of VersionTLS10 VersionTLS11 VersionTLS12 VersionTLS13}
    intermediate: mapping
    modern: mapping
    old: mapping
    type: one of Old Intermediate Modern Custom
  tuningPolicy: one of annotation highBurst
  uninstallStrategy: one of RemoveWorkloads BlockUninstallIfWorkloadsExist
  vddkInitImage: string
  virtualMachineOptions: {disableFreePageReporting: bool, disableSerialConsoleLog: bool}
  vmStateStorageClass: string
  workloadUpdateStrategy: &workloadUpdateStrategy
    batchEvictionInterval: string
    batchEvictionSize: int
    workloadUpdateMethods: [string]
  workloads: *infra
v1:
  deployment:
    applicationAwareConfig: {<<: *quota, enable: bool}
    deployNetworkResourcesInjector: bool
    deployVmConsoleProxy: bool
    logVerbosityConfig: *logVerbosityConfig
    nodePlacements: {infra: *nodePlacement, workload: *nodePlacement}
    uninstallStrategy: one of RemoveWorkloads BlockUninstallIfWorkloadsExist
  featureGates: [{name: string, state: one of Enabled Disabled}]
  networking:
    kubeMacPoolConfiguration: {rangeEnd: string, rangeStart: string}
    kubeSecondaryDNSNameServerIP: string
    networkBinding: *networkBinding
  observability: {allowedAlerts: [string], allowedRecordingRules: [string], workloads: {allowedMetrics: [string]}}
  security: {certConfig: *certConfig, tlsSecurityProfile: *tlsSecurityProfile}
  storage:
    filesystemOverhead: {global: string, storageClass: {"*": string}}
    persistentReservationConfiguration: {enabled: bool}
    scratchSpaceStorageClass: string
    storageImport: {insecureRegistries: [string]}
    vmStateStorageClass: string
    workloadResourceRequirements: *resources
  virtualization:
    autoCPULimitNamespaceLabelSelector: *labelSelector
    changedBlockTrackingLabelSelectors: *changedBlockTrackingLabelSelectors
    evictionStrategy: one of None LiveMigrate LiveMigrateIfPossible External
    higherWorkloadDensity: {memoryOvercommitPercentage: int 10..}
    hypervisors: [{name: one of kvm hyperv-direct}]
    ksmConfiguration: {nodeLabelSelector: *labelSelector}
    liveMigrationConfig: *liveMigrationConfig
    liveUpdateConfiguration: *liveUpdateConfiguration
    mediatedDevicesConfiguration:
      enabled: bool
      mediatedDeviceTypes: [string]
      nodeMediatedDeviceTypes: [{mediatedDeviceTypes: [string], nodeSelector!: {"*": string}}]
    obsoleteCPUModels: [string]
    permittedHostDevices: *permittedHostDevices
    roleAggregationStrategy: one of AggregateToDefault Manual
    tuningPolicy: one of annotation highBurst
    virtualMachineOptions:
      defaultCPUModel: string
      defaultRuntimeClass: string
      disableFreePageReporting: bool
      disableSerialConsoleLog: bool
    vmiCPUAllocationRatio: int 1..
    workloadUpdateStrategy: *workloadUpdateStrategy
  workloadSources:
    commonBootImageNamespace: string
    commonInstancetypesDeployment: {enabled: bool}
    commonTemplatesNamespace: string
    dataImportCronTemplates: *dataImportCronTemplates
    enableCommonBootImageImport: bool
    enableMultiArchBootImageImport: bool
    instancetypeConfig: *instancetypeConfig
