v1alpha1:
  address: string
  configMap: string
  description: string
  displayName: string
  grpcPodConfig:
    affinity: *affinity
    extractContent: {cacheDir: string, catalogDir: string}
    memoryTarget: int|string
    nodeSelector: {"*": string}
    priorityClassName: string
    securityContextConfig: one of legacy restricted
    tolerations: [*toleration]
  icon: {base64data: string, mediatype: string}
  image: string
  priority: int
  publisher: string
  secrets: [string]
  sourceType: string
  updateStrategy: {registryPoll: {interval: string}}
