v1:
  balanceSimilarNodeGroups: bool
  balancingIgnoredLabels: [string]
  enforceNodeGroupMinSize: one of Enabled Disabled
  expanders: [one of LeastWaste Priority Random]
  ignoreDaemonsetsUtilization: bool
  logVerbosity: int
  maxNodeProvisionTime: string
  maxPodGracePeriod: int
  podPriorityThreshold: int
  resourceLimits:
    cores: {max: int, min: int}
    gpus: [{max: int, min: int, type: string}]
    maxNodesTotal: int
    memory: {max: int, min: int}
  scaleDown:
    cordonNodeBeforeTerminating: one of Enabled Disabled
    delayAfterAdd: string
    delayAfterDelete: string
    delayAfterFailure: string
    enabled: bool
    unneededTime: string
    utilizationThreshold: string
  scaleUp: {newPodScaleUpDelay: string}
  skipNodesWithLocalStorage: bool
  startupTaints: [string]
