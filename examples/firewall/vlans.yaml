apiVersion: k8s.cni.cncf.io/v1
kind: NetworkAttachmentDefinition
metadata:
  name: vlan10
  annotations:
    argocd.argoproj.io/sync-wave: "2"
spec:
  config: '{"cniVersion": "0.3.1", "name": "vlan10", "type": "bridge", "bridge": "br-trunk", "vlan": 10}'
---
apiVersion: k8s.cni.cncf.io/v1
kind: NetworkAttachmentDefinition
metadata:
  name: vlan20
  annotations:
    argocd.argoproj.io/sync-wave: "2"
spec:
  config: '{"cniVersion": "0.3.1", "name": "vlan20", "type": "bridge", "bridge": "br-trunk", "vlan": 20}'
