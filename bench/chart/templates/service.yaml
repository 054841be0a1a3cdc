{{- range $name, $vm := .Values.vms }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ $.Values.namespace }}
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    virtwave.dev/spec: Workload/fleet
spec:
  ports:
  - name: http
    port: {{ $.Values.port }}
    protocol: TCP
    targetPort: {{ $.Values.port }}
  selector:
    virtwave.dev/group: {{ $name }}
{{- end }}
