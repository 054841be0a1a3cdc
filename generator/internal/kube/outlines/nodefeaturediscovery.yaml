v1:
  customConfig: {configData: string} # retired
  enableTaints: bool
  extraLabelNs: [string]
  instance: string
  labelWhiteList: string
  operand:
    gcNodeSelector: {"*": string}
    gcTolerations: [*toleration]
    image: string
    imagePullPolicy: string
    masterEnvs: [*envVar]
    masterTolerations: [*toleration]
    namespace: string # retired
    servicePort: int
    workerEnvs: [*envVar]
    workerNodeSelector: {"*": string}
    workerPriorityClassName: string
    workerTolerations: [*toleration]
  prunerOnDelete: bool
  resourceLabels: [string]
  topologyUpdater: bool
  workerConfig: {configData: string}
