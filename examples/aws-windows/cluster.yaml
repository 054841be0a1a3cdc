# A cluster installed on AWS, which then gains Windows workers. docs/clusters.md has the key that their operator needs.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: dotnet
spec:
  version: "4.18"
  baseDomain: example.com
  sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFi1Ivw4+4xAzXl53Qnf9wguURmmoRULlAZDa5/8t9l6 ops@example.com"]
  gitops:
    repoURL: https://git.example.com/platform/fleet.git
  platform:
    aws:
      region: us-west-2
      zones: [us-west-2a, us-west-2b]
      # Known once the install is done. `virtwave installer` does not need it.
      infraID: dotnet-q4w9z
  controlPlane: {instanceType: m6a.xlarge}
  workers: {replicas: 2, instanceType: m6a.xlarge}
  pools:
    windows:
      os: windows
      instanceType: m6a.xlarge
      replicas: 2
      ami: ami-0fedcba9876543210
  operators:
    windows: {}
