# A Windows VM, installed from an ISO. `virtwave render FILE -o .` writes its tree, and
# `virtwave explain workload.spec.vms` lists every field.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: windows # also the namespace, and the name of the root Application
spec:
  gitops:
    # Change this to the repository that you commit the tree to.
    repoURL: https://git.example.com/platform/vms.git
  vms:
    server:
      os: windows # Hyper-V features, SATA, e1000e, secure boot and a TPM
      cpu: 2
      memory: 8Gi
      disk: {size: 80Gi} # blank, so the VM boots from the CD-ROM until Windows is installed
      disks:
        # Change this to where your ISO is.
        installer: {image: "https://images.example.com/windows-server.iso", size: 8Gi, cdrom: true}
      # firmware: {persistent: true} # keeps the TPM's keys across restarts, as BitLocker needs
      # sysprep: {secret: answers}   # a Secret holding autounattend.xml, to install unattended
      ports:
        rdp: 3389
