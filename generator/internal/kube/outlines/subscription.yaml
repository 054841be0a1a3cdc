v1alpha1:
  channel: string
  config:
    affinity: *affinity
    annotations: {"*": string}
    env: [*envVar]
    envFrom: [mapping]
    nodeSelector: {"*": string}
    resources: *resources
    selector: *labelSelector
    tolerations: [*toleration]
    volumeMounts: [*volumeMount]
    volumes: [mapping]
  installPlanApproval: string
  name: string
  source: string
  sourceNamespace: string
  startingCSV: string
