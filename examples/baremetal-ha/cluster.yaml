# Three control-plane servers and two workers on bonded NICs, ready for VMs.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: rack1
spec:
  version: "4.19"
  baseDomain: example.com
  sshKeys:
    - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGsRTlzxoRH3POkOX6jGTEC3AfJZ6mq1bYd4UObiHu1K admin@example.com
  gitops:
    repoURL: https://git.example.com/platform/clusters.git
  platform:
    baremetal: {apiVIPs: 10.20.0.5, ingressVIPs: 10.20.0.6}
  network:
    machine: 10.20.0.0/24
    gateway: 10.20.0.1
    dns: [10.20.0.2, 10.20.0.3]
    ntp: ntp.example.com
  hosts:
    control-1:
      <<: &server {bond: 802.3ad, vlan: 20, rootDevice: /dev/nvme0n1}
      ip: 10.20.0.11
      interfaces: {eno1: "02:20:00:00:11:01", eno2: "02:20:00:00:11:02"}
    control-2:
      <<: *server
      ip: 10.20.0.12
      interfaces: {eno1: "02:20:00:00:12:01", eno2: "02:20:00:00:12:02"}
    control-3:
      <<: *server
      ip: 10.20.0.13
      interfaces: {eno1: "02:20:00:00:13:01", eno2: "02:20:00:00:13:02"}
    worker-1:
      <<: *server
      ip: 10.20.0.21
      interfaces: {eno1: "02:20:00:00:21:01", eno2: "02:20:00:00:21:02"}
    worker-2:
      <<: *server
      ip: 10.20.0.22
      interfaces: {eno1: "02:20:00:00:22:01", eno2: "02:20:00:00:22:02"}
  operators:
    nmstate: {}
    virtualization: {}
