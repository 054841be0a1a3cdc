v1:
  selector: *labelSelector
  serviceAccountName: string
  staticProvidedAPIs: bool
  targetNamespaces: [string]
  upgradeStrategy: one of Default TechPreviewUnsafeFailForward
