# ROSA with bare-metal nodes for VMs, and ODF so that they can live-migrate. Its root Application delivers the VMs too.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: frankfurt
spec:
  distribution: rosa
  version: "4.18"
  sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFi1Ivw4+4xAzXl53Qnf9wguURmmoRULlAZDa5/8t9l6 ops@example.com"]
  gitops:
    repoURL: https://git.example.com/platform/fleet.git
  platform:
    aws:
      region: eu-central-1
      zones: [eu-central-1a, eu-central-1b, eu-central-1c]
  pools:
    metal: {instanceType: m6i.metal, replicas: 3, role: metal}
    storage: {instanceType: m6i.4xlarge, replicas: 3, role: storage}
  operators:
    virtualization: {}
    odf: {size: 2Ti}
  workloads: [ledger.yaml]
  # Ask Red Hat whether ODF is supported on your ROSA cluster before you rely on it.
  silence: [odf-on-rosa]
