package vms

var mappedMachines = mappings{
	"machine": `
cpu: {sockets: 2, cores: 3, threads: 2}
memoryAsRequest: true
firmware: {boot: efi, tpm: true, persistent: true, uuid: 5d307ca9-b3ef-428c-8861-06e72d69f223}
gpus: [{name: card, deviceName: example.com/gpu}]
architecture: amd64
machineType: q35
rng: true
networkMultiqueue: true
hostname: guest` + protected,
	"windows": `{os: windows, firmware: {boot: secure, tpm: true}, sysprep: {secret: answers}}`,
	"instance type": `
memory: null
instancetype: {name: big, kind: VirtualMachineInstancetype}
preference: {inferFromVolume: rootdisk}`,
	"scheduling": `
runStrategy: Manual
evictionStrategy: None
terminationGracePeriodSeconds: 5
readinessProbe: {tcpSocket: {port: 22}}
livenessProbe: {tcpSocket: {port: 23}}
nodeSelector: {rack: a}
tolerations: [{key: gpu, operator: Exists}]`,
	"metadata": `
labels: {both: a}
annotations: {both: b}
vmMetadata: {labels: {outer: c}, annotations: {outer: d}}
templateMetadata: {labels: {inner: e}, annotations: {inner: f}}`,
	"new disks": `
disk: {name: os, size: 20Gi, storageClass: fast, accessMode: ReadWriteOnce, volumeMode: Block, api: pvc, bootOrder: 1}
disks:
  data: {image: centos, size: 5Gi, dataVolume: kept, owned: true, bus: scsi, serial: D1}` + protected,
	"existing disks": `
disks:
  a: {claim: old, order: 1}
  b: {containerDisk: example.com/tools, cdrom: true}
  c: {configMap: settings}
  d: {secret: keys}
  e: {dataVolume: shared, external: true}`,
	"first boot as text": `
userData: "#!/bin/sh\n"
networkData: '{"links": []}'
cloudInitDisk: {name: seed, type: configDrive, bus: sata, order: 0}
disks: {data: {claim: old, order: 1}}`,
	"first boot by name": `
cloudInitSecret: boot
networkDataSecret: addresses
sshKeysSecret: keys
passwordSecret: passwords
sysprep: {configMap: answers}`,
}

var unmappedMachines = exemptions{
	"VM.spread":        {"it is for groups, which import does not make", `{count: 2, spread: zone}`},
	"Disk.growTo":      {"a claim's size does not tell the disk's, so import says to write it", `disk: {size: 20Gi, growTo: 30Gi}`},
	"VM.liveMigration": {"it comes back as evictionStrategy", `liveMigration: true`},
	"VM.sshKeys":       {"they come back as sshKeysSecret and the Secret", `sshKeys: [` + publicKey + `]`},
	"VM.cloudInit":     {"userData keeps the text byte for byte", `cloudInit: {timezone: UTC}`},
	"VM.cloudInitFile": {"import writes no files, so it is userData", `cloudInitFile: boot.sh`},
	"Sysprep.file":     {"import writes no files, so it is a Secret", `sysprep: {file: answers.xml}`},
	"Disk.retain":      {"import never gives up a disk's protection", `disk: {size: 20Gi, retain: false}`},
}
