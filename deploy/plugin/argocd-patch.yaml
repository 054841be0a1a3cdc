# Adds the plugin's sidecar to the ArgoCD resource of OpenShift GitOps. Set the image first.
# A merge patch replaces lists: copy in any sidecarContainers and volumes that spec.repo already has.
spec:
  repo:
    sidecarContainers:
      - name: virtwave
        image: registry.example.com/platform/virtwave:latest
        command: [/var/run/argocd/argocd-cmp-server]
        # No runAsUser: OpenShift assigns one.
        securityContext:
          runAsNonRoot: true
          readOnlyRootFilesystem: true
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
          seccompProfile:
            type: RuntimeDefault
        volumeMounts:
          - {name: var-files, mountPath: /var/run/argocd}
          - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
          - {name: virtwave-tmp, mountPath: /tmp}
    volumes:
      # Not the repo-server's own /tmp, which holds every other repository.
      - {name: virtwave-tmp, emptyDir: {}}
