{{- range $name, $vm := .Values.vms }}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: {{ $name }}-http
  namespace: {{ $.Values.namespace }}
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    virtwave.dev/spec: Workload/fleet
spec:
  port:
    targetPort: http
  tls:
    insecureEdgeTerminationPolicy: Redirect
    termination: edge
  to:
    kind: Service
    name: {{ $name }}
{{- end }}
