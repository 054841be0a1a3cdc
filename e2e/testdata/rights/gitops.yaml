# What OpenShift GitOps grants the controller of its own Argo CD. The tests name and bind both roles.
# This one holds for the whole cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
rules:
  - {verbs: [get, list, watch], apiGroups: ["*"], resources: ["*"]}
  - {verbs: [get, list], nonResourceURLs: ["*"]}
  - {verbs: ["*"], apiGroups: [""], resources: [configmaps, namespaces, persistentvolumeclaims, persistentvolumes]}
  - {verbs: ["*"], apiGroups: [compliance.openshift.io], resources: [scansettingbindings]}
  - verbs: ["*"]
    resources: ["*"]
    apiGroups:
      - config.openshift.io
      - console.openshift.io
      - machine.openshift.io
      - machineconfiguration.openshift.io
      - operator.openshift.io
      - operators.coreos.com
      - rbac.authorization.k8s.io
      - storage.k8s.io
      - user.openshift.io
---
# This one is in its own namespace and in each that is labelled as managed by it, with a copy of the rules of the ClusterRole admin.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
rules:
  - {verbs: [get, list, watch], apiGroups: ["*"], resources: ["*"]}
  - {verbs: ["*"], apiGroups: [argoproj.io], resources: [applications, applicationsets, appprojects, argocds]}
  - {verbs: ["*"], apiGroups: [monitoring.coreos.com], resources: ["*"]}
