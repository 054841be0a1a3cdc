# A cluster on GCP with GPU nodes of both kinds, and a family that boots only from Hyperdisk.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: models
spec:
  version: "4.20"
  baseDomain: example.com
  sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINDYw4GHn0sh71j+xCwHbApAJCCU0b5QosG8s8Tauj8U user1@example.com"]
  gitops:
    repoURL: https://git.example.com/platform/fleet.git
  platform:
    gcp:
      project: models-123
      region: us-central1
      zones: [us-central1-a, us-central1-b]
      # These two exist once the cluster is installed.
      infraID: models-a1b2c
      image: projects/rhcos-cloud/global/images/rhcos-9-6-20250402-0-gcp-x86-64
  pools:
    training: {instanceType: a2-highgpu-1g, zones: [us-central1-a], autoscale: {min: 0, max: 2}}
    inference: {instanceType: n1-standard-8, gpus: nvidia-tesla-t4, replicas: 2}
    general: {instanceType: c4-standard-16, replicas: 2}
  operators:
    gpu: {}
