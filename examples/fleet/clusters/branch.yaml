# One node with local disks, installed and run by others.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: branch
spec:
  managed: false
  version: "4.18"
  gitops: {repoURL: https://git.example.com/platform/fleet.git}
  storage: {class: lvms-vg1, rwx: false}
  workloads: [../apps/tickets.yaml]
