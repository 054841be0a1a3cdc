apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: wiki-user-data
  annotations:
    # With the configs, so that the Secret exists before the VM starts.
    argocd.argoproj.io/sync-wave: "2"
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  data:
    - secretKey: userData
      remoteRef: {key: vms/wiki, property: userData}
