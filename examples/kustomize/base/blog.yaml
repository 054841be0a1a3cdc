apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: blog
  annotations:
    config.kubernetes.io/function: |
      exec: {path: virtwave}
spec:
  vms:
    blog:
      image: fedora
      memory: 2Gi
      cloudInit:
        packages: [nginx]
        runcmd: [systemctl enable --now nginx]
      ports:
        http: {port: 80, route: true}
