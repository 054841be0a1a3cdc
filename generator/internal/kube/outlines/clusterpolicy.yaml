.env: &env [{name: string, value: string}]
.component: &component
  args: [string]
  enabled: bool
  env: *env
  hostNetwork: bool
  image: string
  imagePullPolicy: string
  imagePullSecrets: [string]
  repository: string
  resources: *resources
  version: string
v1:
  ccManager:
    <<: *component
    defaultMode: one of on off devtools
  cdi: {default: bool, enabled: bool, nriPluginEnabled: bool}
  daemonsets:
    annotations: {"*": string}
    labels: {"*": string}
    podSecurityContext: mapping
    priorityClassName: string
    rollingUpdate: {maxUnavailable: string}
    tolerations: [*toleration]
    updateStrategy: one of RollingUpdate OnDelete
  dcgm:
    <<: *component
    hostPort: int
  dcgmExporter:
    <<: *component
    annotations: {"*": string}
    config: {name: string}
    enablePodLabels: bool
    enablePodUID: bool
    hostPID: bool
    hpcJobMapping: {directory: string, enabled: bool}
    podLabelAllowlistRegex: [string]
    service: {internalTrafficPolicy: string, type: string}
    serviceMonitor: &serviceMonitor
      additionalLabels: {"*": string}
      enabled: bool
      honorLabels: bool
      interval: string
      relabelings:
        - action: string
          modulus: int
          regex: string
          replacement: string
          separator: string
          sourceLabels: [string]
          targetLabel: string
      scrapeTimeout: string
  devicePlugin:
    <<: *component
    config: {default: string, name: string}
    mps: {root: string}
  driver:
    <<: *component
    certConfig: {name: string}
    kernelModuleConfig: {name: string}
    kernelModuleType: one of auto open proprietary
    licensingConfig: {configMapName: string, nlsEnabled: bool, secretName: string}
    livenessProbe: &probe
      failureThreshold: int
      initialDelaySeconds: int
      periodSeconds: int
      successThreshold: int
      timeoutSeconds: int
    manager: &manager
      env: *env
      image: string
      imagePullPolicy: string
      imagePullSecrets: [string]
      repository: string
      version: string
    rdma: {enabled: bool, useHostMofed: bool}
    readinessProbe: *probe
    repoConfig: {configMapName: string}
    secretEnv: string
    startupProbe: *probe
    upgradePolicy:
      autoUpgrade: bool
      drain: {deleteEmptyDir: bool, enable: bool, force: bool, podSelector: string, timeoutSeconds: int}
      maxParallelUpgrades: int
      maxUnavailable: int|string
      podDeletion: {deleteEmptyDir: bool, force: bool, timeoutSeconds: int}
      waitForCompletion: {podSelector: string, timeoutSeconds: int}
    useNvidiaDriverCRD: bool
    useOpenKernelModules: bool
    usePrecompiled: bool
    virtualTopology: {config: string}
  gdrcopy: &gdrcopy
    args: [string]
    enabled: bool
    env: *env
    image: string
    imagePullPolicy: string
    imagePullSecrets: [string]
    repository: string
    version: string
  gds: *gdrcopy
  gfd: *component
  hostPaths: {driverInstallDir: string, kubeletRootDir: string, rootFS: string}
  kataManager:
    <<: *component
    config:
      artifactsDir: string
      runtimeClasses: [{artifacts: {pullSecret: string, url: string}, name: string, nodeSelector: {"*": string}}]
  kataSandboxDevicePlugin: *component
  mig: {strategy: one of none single mixed}
  migManager:
    <<: *component
    config: {default: string, name: string}
    gpuClientsConfig: {name: string}
  nodeStatusExporter: *component
  operator:
    annotations: {"*": string}
    defaultRuntime: string
    initContainer: {image: string, imagePullPolicy: string, imagePullSecrets: [string], repository: string, version: string}
    labels: {"*": string}
    metrics: {serviceMonitor: *serviceMonitor}
    runtimeClass: string
    use_ocp_driver_toolkit: bool
  psa: {enabled: bool}
  psp: {enabled: bool}
  sandboxDevicePlugin: *component
  sandboxWorkloads: {defaultWorkload: one of container vm-passthrough vm-vgpu, enabled: bool, mode: one of kubevirt kata}
  toolkit:
    <<: *component
    installDir: string
  validator:
    <<: *component
    cuda: {env: *env}
    driver: {env: *env}
    plugin: {env: *env}
    toolkit: {env: *env}
    vfioPCI: {env: *env}
    vgpuDevices: {env: *env}
    vgpuManager: {env: *env}
  vfioManager:
    <<: *component
    driverManager: *manager
  vgpuDeviceManager:
    <<: *component
    config: {default: string, name: string}
  vgpuManager:
    <<: *component
    driverManager: *manager
    kernelModuleConfig: {name: string}
