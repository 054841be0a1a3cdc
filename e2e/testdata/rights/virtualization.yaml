# What KubeVirt and CDI add to the ClusterRole admin, for the kinds that these clusters serve.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: virtualization-admin
  labels: {rbac.authorization.k8s.io/aggregate-to-admin: "true"}
rules:
  - {verbs: [create, delete, get, list, patch, update, watch], apiGroups: [kubevirt.io], resources: [virtualmachines]}
  - {verbs: ["*"], apiGroups: [cdi.kubevirt.io], resources: [datavolumes]}
  - {verbs: [create], apiGroups: [cdi.kubevirt.io], resources: [datavolumes/source]}
---
# Everyone may clone the golden images.
apiVersion: v1
kind: Namespace
metadata: {name: openshift-virtualization-os-images}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: clone, namespace: openshift-virtualization-os-images}
rules: [{verbs: [create], apiGroups: [cdi.kubevirt.io], resources: [datavolumes/source]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: clone, namespace: openshift-virtualization-os-images}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: clone}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}]
---
# CDI's webhook lets a disk be cloned from another namespace by whoever may clone, or run pods, there.
# A DataSource is taken to lie beside its claim.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: clone}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [cdi.kubevirt.io], apiVersions: ["*"], resources: [datavolumes], operations: [CREATE]}]
  variables:
    - name: source
      expression: >-
        object.spec.?sourceRef.or(object.spec.?source.?pvc).or(object.spec.?source.?snapshot)
        .optMap(source, source['namespace']).orValue(request.namespace)
  validations:
    - reason: Forbidden
      message: not allowed to clone from that namespace
      expression: >-
        variables.source == request.namespace ||
        authorizer.group('cdi.kubevirt.io').resource('datavolumes').subresource('source').namespace(variables.source).check('create').allowed() ||
        authorizer.group('').resource('pods').namespace(variables.source).check('create').allowed()
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: clone}
spec: {policyName: clone, validationActions: [Deny]}
