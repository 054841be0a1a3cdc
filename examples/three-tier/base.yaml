# What dev and prod share: web and application VMs, a database VM, and a cache in a container.
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: shop
spec:
  abstract: true
  gitops:
    repoURL: https://git.example.com/platform/vms.git
  defaults:
    image: rhel9
    memory: 2Gi
    sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFi1Ivw4+4xAzXl53Qnf9wguURmmoRULlAZDa5/8t9l6 ops@example.com"]
  vms:
    web:
      count: 1
      cloudInit:
        packages: [nginx]
        runcmd: [systemctl enable --now nginx]
      ports:
        http: {port: 80, route: true}
    app:
      count: 1
      cloudInit:
        packages: [java-21-openjdk-headless]
      ports:
        api: 8080
    db:
      memory: 4Gi
      disks:
        data: {size: 20Gi}
      cloudInit:
        packages: [postgresql-server]
        fs_setup: [{device: /dev/disk/by-id/virtio-data, filesystem: xfs}]
        mounts: [[/dev/disk/by-id/virtio-data, /var/lib/pgsql]]
      ports:
        sql: 5432
  resources: [cache.yaml]
