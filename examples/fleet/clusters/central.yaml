# The data centre's cluster, also run by others. Its odf gives the VMs disks that can migrate.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: central
spec:
  managed: false
  version: "4.20"
  gitops: {repoURL: https://git.example.com/platform/fleet.git}
  operators: {virtualization: {}, odf: {}}
  workloads: [../apps/tickets.yaml, ../apps/desks.yaml]
