# Stand-ins that accept anything, for kinds that no Go module describes. VIRTWAVE_E2E_CRDS outranks them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: argocds.argoproj.io}
spec:
  group: argoproj.io
  names: {kind: ArgoCD, plural: argocds}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: hyperconvergeds.hco.kubevirt.io}
spec:
  group: hco.kubevirt.io
  names: {kind: HyperConverged, plural: hyperconvergeds}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: machineautoscalers.autoscaling.openshift.io}
spec:
  group: autoscaling.openshift.io
  names: {kind: MachineAutoscaler, plural: machineautoscalers}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterautoscalers.autoscaling.openshift.io}
spec:
  group: autoscaling.openshift.io
  names: {kind: ClusterAutoscaler, plural: clusterautoscalers}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: storagesystems.odf.openshift.io}
spec:
  group: odf.openshift.io
  names: {kind: StorageSystem, plural: storagesystems}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
