apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: guest
spec:
  vms:
    router:
      image: https://images.example.com/debian.qcow2
      memory: 1Gi
      disk: {size: 2Gi}
      networks:
        default: {}
        lan: {multus: infra/vlan10}
      # One small host key makes the boot shorter.
      cloudInit: {ssh_genkeytypes: [ed25519]}
