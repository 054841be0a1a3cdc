# A Linux VM. `virtwave render FILE -o .` writes its tree, and
# `virtwave explain workload.spec.vms` lists every field.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: web # also the namespace, and the name of the root Application
spec:
  gitops:
    # Change this to the repository that you commit the tree to.
    repoURL: https://git.example.com/platform/vms.git
  vms:
    web:
      image: fedora # one of the cluster's images, or an https:// or docker:// URL
      cpu: 2
      memory: 4Gi
      disk: {size: 30Gi} # kept even if the VM is removed from this file
      # liveMigration: true # needs storage that can be ReadWriteMany
      # To log in, paste the line from your ~/.ssh/id_ed25519.pub:
      # sshKeys: ["ssh-ed25519 AAAA..."]
      cloudInit: # cloud-config, run once at first boot
        packages: [nginx]
        runcmd: [systemctl enable --now nginx]
      ports:
        ssh: 22
        http: {port: 80, route: true} # published over HTTPS by the cluster's router
