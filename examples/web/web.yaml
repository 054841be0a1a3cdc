apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: web
spec:
  gitops:
    repoURL: https://git.example.com/platform/vms.git
  vms:
    web:
      image: fedora
      cpu: 2
      memory: 4Gi
      liveMigration: true
      sshKeys:
        - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFi1Ivw4+4xAzXl53Qnf9wguURmmoRULlAZDa5/8t9l6 ops@example.com
      cloudInit:
        packages: [nginx]
        runcmd: [systemctl enable --now nginx]
      ports:
        http: {port: 80, route: true}
