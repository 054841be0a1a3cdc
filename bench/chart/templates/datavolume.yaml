{{- range $name, $vm := .Values.vms }}
---
apiVersion: cdi.kubevirt.io/v1beta1
kind: DataVolume
metadata:
  name: {{ $name }}-root
  namespace: {{ $.Values.namespace }}
  annotations:
    argocd.argoproj.io/sync-wave: "4"
    virtwave.dev/spec: Workload/fleet
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/ignore-healthcheck: "true"
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cdi.kubevirt.io/storage.deleteAfterCompletion: "false"
spec:
  sourceRef:
    kind: DataSource
    name: {{ $.Values.image }}
    namespace: openshift-virtualization-os-images
  storage:
    resources:
      requests:
        storage: {{ $.Values.diskSize }}
{{- end }}
