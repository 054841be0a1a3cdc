# One application on two clusters: small at the branch, and able to outlast a drain at the centre.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: tickets
spec:
  defaults: {image: rhel9, memory: 2Gi}
  vms:
    web:
      count: 1
      ports: {http: {port: 80, route: true}}
    db:
      disks: {data: {size: 20Gi}}
  resources:
    quota:
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: storage}
      spec: {hard: {requests.storage: 100Gi}}
  targets:
    branch:
      cluster: ../clusters/branch.yaml
    central:
      cluster: ../clusters/central.yaml
      defaults: {liveMigration: true}
      resources: {quota: null}
      vms:
        web: {count: 3, spread: node}
        db: {memory: 8Gi, disks: {data: {size: 200Gi}}}
