# A VM for each row of a spreadsheet, each with its own first-boot data.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: desks
spec:
  cluster: ../clusters/central.yaml
  gitops: {layout: per-vm}
  vmsFrom: desks.csv
  defaults:
    image: fedora
    memory: 4Gi
    disks: {home: {size: 20Gi}}
    vars: {team: Everyone}
    cloudInit:
      fqdn: ${vm.name}.desks.example.com
      write_files: [{path: /etc/motd, content: "This desk is for: ${vars.team}\n"}]
