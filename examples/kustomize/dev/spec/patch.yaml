apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: blog
spec:
  namespace: blog-dev
