# Adds the plugin's sidecar to the repo-server of upstream Argo CD, as a strategic merge patch. Set the image first.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      containers:
        - name: virtwave
          image: registry.example.com/platform/virtwave:latest
          command: [/var/run/argocd/argocd-cmp-server]
          securityContext:
            # The repo-server's user, with which the sidecar shares a socket.
            runAsUser: 999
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
