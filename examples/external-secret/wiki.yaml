# No secret in git: the External Secrets Operator makes the Secret that holds the user data.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: wiki
spec:
  gitops:
    repoURL: https://git.example.com/platform/vms.git
  vms:
    wiki:
      image: fedora
      memory: 2Gi
      cloudInitSecret: wiki-user-data
  resources: [user-data.yaml]
