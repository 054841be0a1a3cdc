# A later commit to the same VM. The new disk takes the device name that another had.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: guest
spec:
  extends: created.yaml
  vms:
    db:
      memory: 1536Mi
      disks:
        archive: {size: 16Mi}
