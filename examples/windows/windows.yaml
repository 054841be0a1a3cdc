# Windows Server, installed from an ISO onto a blank disk. Press a key in the console to boot the CD-ROM.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: accounts
spec:
  gitops:
    repoURL: https://git.example.com/platform/vms.git
  vms:
    ledger:
      os: windows
      cpu: {sockets: 1, cores: 4}
      memory: 8Gi
      firmware: {boot: secure, tpm: true, persistent: true}
      disk: {size: 80Gi}
      disks:
        installer: {image: "https://images.example.com/windows-server-2025.iso", size: 8Gi, cdrom: true}
      sysprep: {file: autounattend.xml}
      ports:
        rdp: 3389
