# Development: one of each, and a database disk that goes when it leaves the spec.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: shop-dev
spec:
  extends: base.yaml
  vms:
    db:
      disks:
        data: {retain: false}
