# Argo CD's sidecar reads this file; it is not applied to a cluster. The Containerfile puts it in the image.
apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: virtwave
spec:
  # No version: Applications would have to repeat it in the plugin's name.
  # No discover: it outranks kustomize and Helm, so only an Application that names the plugin gets it.
  generate:
    command: [virtwave, cmp]
  parameters:
    static:
      - name: spec
        title: Spec
        tooltip: The spec's file, relative to the source path. Without it, every spec in that folder.
      - name: target
        title: Target
        tooltip: An entry of the Workload's targets. Required when it has several.
      - name: select
        title: Selection
        tooltip: applications, resources, root, or the name of one child, such as configs. Required when the spec has gitops.
