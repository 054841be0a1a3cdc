v1alpha1:
  storage:
    deviceClasses:
      - default: bool
        deviceDiscoveryPolicy: one of Static Dynamic
        deviceSelector: {forceWipeDevicesAndDestroyAllData: bool, optionalPaths: [string], paths: [string]}
        fstype: one of xfs ext4
        name: string
        nodeSelector: {nodeSelectorTerms: [*nodeTerm]}
        storageClassOptions:
          additionalLabels: {"*": string}
          additionalParameters: {"*": string}
          reclaimPolicy: one of Delete Retain
          volumeBindingMode: one of WaitForFirstConsumer Immediate
        thinPoolConfig:
          chunkSize: int|string
          chunkSizeCalculationPolicy: one of Host Static
          metadataSize: int|string
          metadataSizeCalculationPolicy: one of Host Static
          name!: string
          overprovisionRatio!: int 1..100
          sizePercent: int 10..100
  tolerations: [*toleration]
