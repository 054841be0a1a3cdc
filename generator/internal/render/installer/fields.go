package installer

import (
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
)

// Respell writes the keys of an install config as virtwave does, since the installer reads them in any case.
func Respell(config map[string]any) {
	installFields().Respell(config)
	for _, definition := range platforms.All {
		definition.InstallFields().Respell(config)
	}
}

// installFields is what any installer up to 4.22 reads. A platform that virtwave makes outlines its own sections.
var installFields = outline.Lazy(`
.platforms: &platforms
  {aws: any, azure: any, baremetal: any, gcp: any, ibmcloud: any, nutanix: any, openstack: any, ovirt: any, powervc: any,
   powervs: any, vsphere: any}
.disk: &disk {platformDiskID: string}
.pool: &pool
  name: string
  replicas: int
  architecture: one of amd64 arm64 ppc64le s390x
  hyperthreading: one of Enabled Disabled
  management: string
  platform: *platforms
  diskSetup: [{type: one of etcd swap user-defined, etcd: *disk, swap: *disk, userDefined: {<<: *disk, mountPath: string}}]
  fencing:
    credentials:
      - {hostName: string, macAddress: string, address: string, username: string, password: string,
         certificateVerification: one of Enabled Disabled}
.podNetworks: &podNetworks [{cidr: string, hostPrefix: int, hostSubnetLength: int}]

apiVersion: string
kind: string
metadata:
  {name: string, namespace: string, creationTimestamp: any, labels: {"*": string}, annotations: {"*": string}}
baseDomain: string
controlPlane: *pool
arbiter: *pool
compute: [*pool]
networking:
  networkType: string
  type: string
  machineNetwork: [{cidr: string}]
  machineCIDR: string
  clusterNetwork: *podNetworks
  clusterNetworks: *podNetworks
  serviceNetwork: [string]
  serviceCIDR: string
  clusterNetworkMTU: int
  ovnKubernetesConfig: {ipv4: {internalJoinSubnet: string}}
platform:
  <<: *platforms
  none: {}
  external: {platformName: string, cloudControllerManager: one of External}
publish: one of External Internal Mixed
operatorPublishingStrategy: {apiserver: one of External Internal, ingress: one of External Internal}
proxy: {httpProxy: string, httpsProxy: string, noProxy: string}
imageContentSources: [{source: string, mirrors: [string]}]
imageDigestSources: [{source: string, mirrors: [string], sourcePolicy: one of NeverContactSource AllowContactingSource}]
additionalTrustBundle: string
additionalTrustBundlePolicy: one of Proxyonly Always
fips: bool
sshKey: string
pullSecret: any
credentialsMode: one of Mint Passthrough Manual
cpuPartitioningMode: one of None AllNodes
osImageStream: string
bootstrapInPlace: {installationDisk: string}
featureSet: string
featureGates: [string]
capabilities:
  baselineCapabilitySet: string
  additionalEnabledCapabilities:
    - one of baremetal Build CloudControllerManager CloudCredential Console CSISnapshot DeploymentConfig ImageRegistry Ingress
      Insights MachineAPI marketplace NodeTuning openshift-samples OperatorLifecycleManager OperatorLifecycleManagerV1 Storage
`)
