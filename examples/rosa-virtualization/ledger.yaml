# A VM that survives node drains. Its repository, storage class and SSH key come from the Cluster.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: ledger
spec:
  cluster: cluster.yaml
  vms:
    ledger:
      image: rhel9
      cpu: 4
      memory: 16Gi
      liveMigration: true
      ports:
        ssh: 22
