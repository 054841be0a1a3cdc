v1:
  driverConfig:
    aws:
      efsVolumeMetrics: {recursiveWalk: {fsRateLimit: int, refreshPeriodMinutes: int}, state: one of RecursiveWalk Disabled}
      kmsKeyARN: string
    azure: {diskEncryptionSet: {name: string, resourceGroup: string, subscriptionID: string}}
    driverType: one of AWS Azure GCP IBMCloud vSphere
    gcp: {kmsKey: {keyRing: string, location: string, name: string, projectID: string}}
    ibmcloud: {encryptionKeyCRN: string}
    vSphere:
      globalMaxSnapshotsPerBlockVolume: int
      granularMaxSnapshotsPerBlockVolumeInVSAN: int
      granularMaxSnapshotsPerBlockVolumeInVVOL: int
      topologyCategories: [string]
  logLevel: one of Normal Debug Trace TraceAll
  managementState: string
  observedConfig: mapping
  operatorLogLevel: one of Normal Debug Trace TraceAll
  storageClassState: one of Managed Unmanaged Removed
  unsupportedConfigOverrides: mapping
