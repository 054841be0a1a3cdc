# GPU nodes for a running cluster on AWS: one that is always there, and spot capacity that comes and goes with demand.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: research
spec:
  version: "4.18"
  gitops:
    repoURL: https://git.example.com/platform/fleet.git
  platform:
    aws:
      region: eu-west-1
      zones: [eu-west-1a, eu-west-1b]
      infraID: research-x7k2m
      ami: ami-0123456789abcdef0
  pools:
    inference:
      instanceType: g6.xlarge
      zones: [eu-west-1a]
      healthCheck: true
    training:
      instanceType: g5.12xlarge
      autoscale: {min: 0, max: 4}
      spot: true
      disk: 300Gi
      taints:
        - {key: example.com/training, effect: NoSchedule}
  operators:
    gpu: {}
