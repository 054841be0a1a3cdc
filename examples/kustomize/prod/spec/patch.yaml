apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: blog
spec:
  namespace: blog-prod
  vms:
    blog:
      count: 2
      memory: 8Gi
      liveMigration: true
