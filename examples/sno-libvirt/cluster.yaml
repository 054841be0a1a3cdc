# One OKD node in a KVM guest. `virtwave installer cluster.yaml -o homelab` writes all that it takes.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: homelab
spec:
  distribution: okd
  version: "4.19"
  baseDomain: example.com
  sshKeys:
    - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGsRTlzxoRH3POkOX6jGTEC3AfJZ6mq1bYd4UObiHu1K admin@example.com
  platform:
    libvirt: {bridge: br0}
  network:
    machine: 192.168.50.0/24
    gateway: 192.168.50.1
    dns: 192.168.50.1
  hosts:
    node:
      ip: 192.168.50.10
      mac: "52:54:00:50:00:10"
      memory: 32Gi
