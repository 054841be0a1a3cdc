{{- range $name, $vm := .Values.vms }}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata:
  name: {{ $name }}
  namespace: {{ $.Values.namespace }}
  annotations:
    argocd.argoproj.io/sync-wave: "4"
    virtwave.dev/spec: Workload/fleet
spec:
  runStrategy: RerunOnFailure
  template:
    metadata:
      labels:
        virtwave.dev/group: {{ $name }}
        virtwave.dev/vm: {{ $name }}
    spec:
      domain:
        cpu:
          cores: 1
          sockets: {{ $vm.cpu }}
          threads: 1
        devices:
          disks:
          - name: rootdisk
            disk:
              bus: virtio
          - name: cloudinitdisk
            disk:
              bus: virtio
          interfaces:
          - name: default
            masquerade: {}
            model: virtio
          rng: {}
        firmware:
          uuid: {{ $vm.uuid }}
        memory:
          guest: {{ $vm.memory }}
      networks:
      - name: default
        pod: {}
      terminationGracePeriodSeconds: 180
      volumes:
      - name: rootdisk
        dataVolume:
          name: {{ $name }}-root
      - name: cloudinitdisk
        cloudInitNoCloud:
          secretRef:
            name: {{ $name }}-cloudinit
{{- end }}
