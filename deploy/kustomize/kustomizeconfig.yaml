# Teaches kustomize the references in KubeVirt objects and Routes, so that namePrefix, nameSuffix and labels follow them.
# Copy it beside a kustomization and list it under configurations.
nameReference:
  - kind: Secret
    fieldSpecs:
      - {kind: VirtualMachine, path: spec/template/spec/volumes/cloudInitNoCloud/secretRef/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/cloudInitNoCloud/networkDataSecretRef/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/cloudInitConfigDrive/secretRef/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/cloudInitConfigDrive/networkDataSecretRef/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/sysprep/secret/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/secret/secretName}
      - {kind: VirtualMachine, path: spec/template/spec/accessCredentials/sshPublicKey/source/secret/secretName}
      - {kind: VirtualMachine, path: spec/template/spec/accessCredentials/userPassword/source/secret/secretName}
  - kind: ConfigMap
    fieldSpecs:
      - {kind: VirtualMachine, path: spec/template/spec/volumes/configMap/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/sysprep/configMap/name}
  - kind: DataVolume
    fieldSpecs:
      - {kind: VirtualMachine, path: spec/template/spec/volumes/dataVolume/name}
      - {kind: VirtualMachine, path: spec/template/spec/volumes/persistentVolumeClaim/claimName}
  - kind: PersistentVolumeClaim
    fieldSpecs:
      - {kind: VirtualMachine, path: spec/template/spec/volumes/persistentVolumeClaim/claimName}
  - kind: NetworkAttachmentDefinition
    fieldSpecs:
      - {kind: VirtualMachine, path: spec/template/spec/networks/multus/networkName}
  - kind: Service
    fieldSpecs:
      - {kind: Route, path: spec/to/name}
      - {kind: VirtualMachine, path: spec/template/spec/subdomain}
commonLabels:
  - {kind: VirtualMachine, path: spec/template/metadata/labels, create: true}
templateLabels:
  - {kind: VirtualMachine, path: spec/template/metadata/labels, create: true}
