v1:
  affinity: *affinity
  infraAffinity: *affinity
  infraNodeSelector: {"*": string}
  infraTolerations: [*toleration]
  logLevel: one of info debug
  metricsConfiguration: {bindAddress: string}
  nodeSelector: {"*": string}
  probeConfiguration: {dns: {host: string}}
  selfSignConfiguration:
    caOverlapInterval: string
    caRotateInterval: string
    certOverlapInterval: string
    certRotateInterval: string
  tolerations: [*toleration]
