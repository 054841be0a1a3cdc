apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: guest
spec:
  extends: two-nics.yaml
  vms:
    router:
      networks:
        lan: {dhcp: true}
