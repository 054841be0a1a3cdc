# OpenShift on AWS. `virtwave installer FILE -o DIR --pull-secret FILE` writes all that the install needs,
# with a README of the next commands; `virtwave render FILE -o .` writes what Argo CD adds afterwards.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: prod # the API is then api.prod.example.com
spec:
  version: "4.19" # in quotes, or YAML would read 4.20 as 4.2
  baseDomain: example.com # a public zone in Route 53
  # To log in to the nodes, paste the line from your ~/.ssh/id_ed25519.pub:
  # sshKeys: ["ssh-ed25519 AAAA..."]
  gitops:
    # Change this to the repository that you commit the tree to.
    repoURL: https://git.example.com/platform/clusters.git
  platform:
    aws:
      region: us-east-2
      zones: [us-east-2a, us-east-2b, us-east-2c]
      # Pools need these two, which exist only after the install. virtwave prints how to find them.
      # infraID: prod-xxxxx
      # ami: ami-xxxxxxxxxxxxxxxxx
  controlPlane: {replicas: 3, instanceType: m6i.xlarge}
  workers: {replicas: 3, instanceType: m6i.xlarge}
  # After the install, to run VMs:
  # pools:
  #   metal: {instanceType: m5.metal, replicas: 3}
  # operators:
  #   virtualization: {}
