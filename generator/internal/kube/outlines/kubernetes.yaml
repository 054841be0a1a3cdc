# The Kubernetes types that the other outlines embed. Each of those has a kind's spec under each version that it knows.
# A field marked "retired" is gone from upstream's newest release, and stays for the older ones back to OpenShift 4.14.
.metadata: &metadata
  annotations: {"*": string}
  creationTimestamp: any
  finalizers: [string]
  labels: {"*": string}
  name: string
  namespace: string
.toleration: &toleration {effect: string, key: string, operator: string, tolerationSeconds: int, value: string}
.requirement: &requirement {key: string, operator: string, values: [string]}
.labelSelector: &labelSelector {matchExpressions: [*requirement], matchLabels: {"*": string}}
.nodeTerm: &nodeTerm {matchExpressions: [*requirement], matchFields: [*requirement]}
.podTerm: &podTerm
  labelSelector: *labelSelector
  matchLabelKeys: [string]
  mismatchLabelKeys: [string]
  namespaceSelector: *labelSelector
  namespaces: [string]
  topologyKey: string
.nodeAffinity: &nodeAffinity
  preferredDuringSchedulingIgnoredDuringExecution: [{preference: *nodeTerm, weight: int}]
  requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [*nodeTerm]}
.podAffinity: &podAffinity
  preferredDuringSchedulingIgnoredDuringExecution: [{podAffinityTerm: *podTerm, weight: int}]
  requiredDuringSchedulingIgnoredDuringExecution: [*podTerm]
.affinity: &affinity {nodeAffinity: *nodeAffinity, podAffinity: *podAffinity, podAntiAffinity: *podAffinity}
.spread: &spread
  labelSelector: *labelSelector
  matchLabelKeys: [string]
  maxSkew: int
  minDomains: int
  nodeAffinityPolicy: string
  nodeTaintsPolicy: string
  topologyKey: string
  whenUnsatisfiable: string
.resources: &resources {claims: [{name: string, request: string}], limits: {"*": quantity}, requests: {"*": quantity}}
.envVar: &envVar
  name: string
  value: string
  valueFrom:
    configMapKeyRef: {key: string, name: string, optional: bool}
    fieldRef: {apiVersion: string, fieldPath: string}
    fileKeyRef: {key: string, optional: bool, path: string, volumeName: string}
    resourceFieldRef: {containerName: string, divisor: int|string, resource: string}
    secretKeyRef: {key: string, name: string, optional: bool}
.claimSpec: &claimSpec
  accessModes: [string]
  dataSource: {apiGroup: string, kind: string, name: string}
  dataSourceRef: {apiGroup: string, kind: string, name: string, namespace: string}
  resources: *resources
  selector: *labelSelector
  storageClassName: string
  volumeAttributesClassName: string
  volumeMode: string
  volumeName: string
.volumeMount: &volumeMount
  mountPath: string
  mountPropagation: string
  name: string
  readOnly: bool
  recursiveReadOnly: string
  subPath: string
  subPathExpr: string
