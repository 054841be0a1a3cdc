# A cluster on vSphere with infrastructure nodes and Windows nodes. vCenter's login is given to `virtwave installer --secrets`.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: campus
spec:
  version: "4.20"
  baseDomain: example.com
  sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINDYw4GHn0sh71j+xCwHbApAJCCU0b5QosG8s8Tauj8U user1@example.com"]
  gitops:
    repoURL: https://git.example.com/platform/fleet.git
  network: {machine: 192.0.2.0/24}
  platform:
    vsphere:
      server: vc.example.com
      datacenter: dc1
      cluster: c1
      datastore: ds1
      network: VM Network
      apiVIPs: 192.0.2.10
      ingressVIPs: 192.0.2.11
      # These two exist once the cluster is installed.
      infraID: campus-a1b2c
      template: campus-a1b2c-rhcos-generated-failure-domain
  workers: {replicas: 2, cpu: 6, memory: 24Gi}
  pools:
    infra: {cpu: 6, memory: 32Gi, replicas: 3, role: infra, healthCheck: true}
    win: {os: windows, template: windows-2022, cpu: 4, memory: 16Gi, replicas: 2}
  operators:
    windows: {}
