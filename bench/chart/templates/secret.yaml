{{- range $name, $vm := .Values.vms }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}-cloudinit
  namespace: {{ $.Values.namespace }}
  annotations:
    argocd.argoproj.io/sync-wave: "2"
    virtwave.dev/spec: Workload/fleet
data:
  userData: {{ printf "#cloud-config\nfqdn: %s\npackages:\n- %s\n" $vm.fqdn (join "\n- " $.Values.packages) | b64enc }}
{{- end }}
