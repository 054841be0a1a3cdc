v1:
  allowRemoteStorageConsumers: bool # retired
  arbiter:
    arbiterMonPVCTemplate: &claim {apiVersion: string, kind: string, metadata: *metadata, spec: *claimSpec, status: mapping}
    disableMasterNodeToleration: bool
    enable: bool
  backingStorageClasses: [{metadata: *metadata, parameters: {"*": string}, provisioner: string}]
  csi: {readAffinity: {crushLocationLabels: [string], enabled: bool}}
  defaultStorageProfile: string # retired
  enableCephTools: bool
  encryption:
    clusterWide: bool
    enable: bool
    keyRotation: {enable: bool, schedule: string}
    kms: {enable: bool}
    storageClass: bool
    storageClassName: string
  externalStorage:
    enable: bool
    storageProviderKind: string # retired
  flexibleScaling: bool
  hostNetwork: bool
  instanceType: string # retired
  labelSelector: *labelSelector
  logCollector: {enabled: bool, maxLogSize: int|string, periodicity: string}
  manageNodes: bool # retired
  managedResources:
    cephBlockPools:
      defaultStorageClass: bool
      defaultVirtualizationStorageClass: bool
      disableSnapshotClass: bool # retired
      disableStorageClass: bool # retired
      erasureCodedMetadataPool: string
      poolSpec: &poolSpec
        application: string
        compressionMode: one of none passive aggressive force
        crushRoot: string
        deviceClass: string
        enableCrushUpdates: bool
        enableRBDStats: bool
        erasureCoded:
          algorithm: one of isa jerasure
          codingChunks: int
          crushNumFailureDomains: int
          crushOSDsPerFailureDomain: int
          dataChunks: int
          stripeUnit: int|string
        failureDomain: string
        mirroring:
          enabled: bool
          mode: one of pool image init-only
          peers: {secretNames: [string]}
          snapshotSchedules: [{interval: string, path: string, startTime: string}]
        parameters: {"*": string}
        quotas: {maxBytes: int, maxObjects: int, maxSize: string}
        replicated:
          hybridStorage: {primaryDeviceClass: string, secondaryDeviceClass: string}
          replicasPerFailureDomain: int
          requireSafeReplicaSize: bool
          size: int
          subFailureDomain: string
          targetSizeRatio: number
        statusCheck: {mirror: &check {disabled: bool, interval: string, timeout: string}, "*": any}
      reconcileStrategy: string
      storageClassName: string
      virtualizationStorageClassName: string
    cephCluster:
      allowDeviceClassUpdate: bool
      backfillFullRatio: number
      cephConfig: {"*": {"*": string}}
      cleanupPolicy:
        allowUninstallWithVolumes: bool
        confirmation: string
        sanitizeDisks: {dataSource: one of zero random, iteration: int, method: one of complete quick}
        wipeDevicesFromOtherClusters: bool
      continueUpgradeAfterChecksEvenIfNotHealthy: bool
      fullRatio: number
      healthCheck:
        daemonHealth: {mon: *check, osd: *check, status: *check}
        livenessProbe: &probes {"*": {disabled: bool, probe: mapping}}
        muteHealthWarning: {"*": {policy: one of mute unmute}}
        startupProbe: *probes
      mgrCount: int
      monCount: int
      nearFullRatio: number
      osdMaintenanceTimeout: int
      reconcileStrategy: string
      security:
        cephx:
          allowedCiphers: [one of aes aes256k]
          csi:
            keepPriorKeyCountMax: int
            keyGeneration: int
            keyRotationPolicy: one of Disabled KeyGeneration
            keyType: one of aes aes256k
          daemon: &daemon {keyGeneration: int, keyRotationPolicy: one of Disabled KeyGeneration, keyType: one of aes aes256k}
          rbdMirrorPeer: *daemon
      skipUpgradeChecks: bool
      upgradeOSDRequiresHealthyPGs: bool
      waitTimeoutForHealthyOSDInMinutes: int
    cephConfig: {reconcileStrategy: string} # retired
    cephDashboard: {enable: bool, ssl: bool}
    cephFilesystems:
      activeMetadataServers: int
      additionalDataPools: [{<<: *poolSpec, name: string}]
      dataPoolSpec: *poolSpec
      defaultStorageClassDataPoolName: string
      disableSnapshotClass: bool # retired
      disableStorageClass: bool # retired
      metadataPoolSpec: *poolSpec
      reconcileStrategy: string
      storageClassName: string
    cephNonResilientPools:
      count: int
      enable: bool
      parameters: {"*": string}
      reconcileStrategy: string # retired
      resources: *resources
      storageClassName: string
      volumeClaimTemplate: *claim
    cephObjectStoreUsers: {reconcileStrategy: string}
    cephObjectStores:
      dataPoolSpec: *poolSpec
      disableHttp: bool
      disableRoute: bool
      disableStorageClass: bool # retired
      enableSTS: bool
      gatewayInstances: int
      gatewayPort: int
      gatewaySecurePort: int
      hostNetwork: bool
      metadataPoolSpec: *poolSpec
      reconcileStrategy: string
      storageClassName: string
    cephRBDMirror: {daemonCount: int, reconcileStrategy: string}
    cephToolbox: {reconcileStrategy: string}
  mgr: {enableActivePassive: bool} # retired
  mirroring: {enabled: bool, peerSecretNames: [string]}
  monDataDirHostPath: string
  monPVCTemplate: *claim
  monitoring:
    disableBlackboxExporter: bool
    excludedAlerts: [{alertName: string, excludedAt: string, severity: string}]
    labels: {"*": string}
    reconcileStrategy: string
  multiCloudGateway:
    autoscaler: {autoscalerType: one of hpav2 keda, prometheusNamespace: string}
    dbBackup: {schedule: string, volumeSnapshot: {maxSnapshots: int, volumeSnapshotClass: string}}
    dbRecovery: {volumeSnapshotName: string}
    dbStorageClassName: string
    denyHTTP: bool
    disableLoadBalancerService: bool
    disableRoutes: bool
    endpoints: {additionalVirtualHosts: [string], maxCount: int, minCount: int, resources: *resources}
    externalPgConfig: {allowSelfSignedCerts: bool, enableTls: bool, pgSecretName: string, tlsSecretName: string}
    performanceProfile: one of default mixed-workload small-objects
    reconcileStrategy: string
  network:
    addressRanges: {cluster: [string], public: [string]}
    connections: {compression: {enabled: bool}, encryption: {enabled: bool}, requireMsgr2: bool}
    dualStack: bool
    hostNetwork: bool
    ipFamily: one of IPv4 IPv6
    multiClusterService: {clusterID: string, enabled: bool}
    provider: one of host multus
    selectors: {"*": string}
  nfs: {enable: bool, externalEndpoint: string, logLevel: string, reconcileStrategy: string, storageClassName: string}
  nodeTopologies: {arbiterLocation: string, labels: {"*": [string]}}
  nvmeof: {enable: bool, gatewayGroup: string, gatewayInstances: int, poolSpec: *poolSpec, reconcileStrategy: string}
  overprovisionControl:
    - capacity: int|string
      quotaName: string
      selector: {annotations: {"*": string}, labels: *labelSelector}
      storageClassName: string
  placement:
    "*": &placement
      nodeAffinity: *nodeAffinity
      podAffinity: *podAffinity
      podAntiAffinity: *podAffinity
      tolerations: [*toleration]
      topologySpreadConstraints: [*spread]
  providerAPIServerServiceType: one of ClusterIP NodePort LoadBalancer
  resourceProfile: one of lean Lean balanced Balanced performance Performance
  resources: {"*": *resources}
  storageDeviceSets:
    - config: {tuneFastDeviceClass: bool, tuneSlowDeviceClass: bool}
      count!: int 1..
      dataPVCTemplate!: *claim
      deviceClass: string
      deviceType: one of SSD ssd HDD hdd NVMe NVME nvme
      encrypted: bool
      initialWeight: string
      metadataPVCTemplate: *claim
      name!: string
      placement: *placement
      portable: bool
      preparePlacement: *placement
      primaryAffinity: string
      replica: int 1..
      resources: *resources
      topologyKey: string # retired
      walPVCTemplate: *claim
  storageProfiles: [mapping] # retired
  version: string # retired
