# What OpenShift adds to the ClusterRole admin, for the kinds that these clusters serve.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: openshift-admin
  labels: {rbac.authorization.k8s.io/aggregate-to-admin: "true"}
rules:
  - {verbs: [create, delete, get, list, patch, update, watch], apiGroups: [route.openshift.io], resources: [routes]}
  - {verbs: [create], apiGroups: [route.openshift.io], resources: [routes/custom-host]}
  - {verbs: [get, list, watch], apiGroups: [k8s.cni.cncf.io], resources: [network-attachment-definitions]}
---
# OpenShift's API server asks for a further right when a Route gets a host, and another when its host changes.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: route-host}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [route.openshift.io], apiVersions: ["*"], resources: [routes], operations: [CREATE, UPDATE]}]
  validations:
    - reason: Forbidden
      message: not allowed to set the host
      expression: >-
        !has(object.spec.host) || oldObject != null && has(oldObject.spec.host) && oldObject.spec.host == object.spec.host ||
        authorizer.group('route.openshift.io').resource('routes').subresource('custom-host').namespace(request.namespace)
        .check(oldObject == null ? 'create' : 'update').allowed()
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: route-host}
spec: {policyName: route-host, validationActions: [Deny]}
