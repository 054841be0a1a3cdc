# A later commit, which renames the VM. The new disk takes the device name that another had.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: guest
spec:
  extends: created.yaml
  vms:
    db: null
    store:
      formerly: db
      memory: 1536Mi
      disks:
        archive: {size: 16Mi}
        data: {growTo: 128Mi}
