v1alpha1:
  deviceExclusionSpec: {deviceNameFilter: [string]}
  deviceInclusionSpec:
    deviceMechanicalProperties: [string]
    deviceTypes: [string]
    maxSize: int|string
    minSize: int|string
    models: [string]
    vendors: [string]
  fsType: string
  maxDeviceCount: int
  nodeSelector: {nodeSelectorTerms: [*nodeTerm]}
  storageClassName: string
  tolerations: [*toleration]
  volumeMode: string
