package aws

import "virtwave.dev/virtwave/generator/internal/outline"

// installFields outlines the aws sections of install-config, as any installer up to 4.22 reads them.
var installFields = outline.Lazy(`
.machines: &machines
  type: string
  zones: [string]
  amiID: string
  iamRole: string
  iamProfile: string
  additionalSecurityGroupIDs: [string]
  rootVolume: {size: int, type: string, iops: int, throughput: int, kmsKeyARN: string}
  metadataService: {authentication: one of Required Optional}
  cpuOptions: {confidentialCompute: one of Disabled AMDEncryptedVirtualizationNestedPaging}
  hostPlacement: {affinity: one of DedicatedHost AnyAvailable, dedicatedHost: [{id: string, zone: string}]}
.pool: &pool {"*": any, platform: {"*": any, aws: *machines}}

"*": any
controlPlane: *pool
compute: [*pool]
platform:
  "*": any
  aws:
    region: string
    amiID: string
    defaultMachinePlatform: *machines
    subnets: [string]
    vpc:
      subnets:
        - id: string
          roles:
            - type: one of ClusterNode EdgeNode BootstrapNode IngressControllerLB ControlPlaneExternalLB ControlPlaneInternalLB
    hostedZone: string
    hostedZoneRole: string
    userProvisionedDNS: one of Enabled Disabled
    lbType: one of Classic NLB
    ipFamily: one of IPv4 DualStackIPv4Primary DualStackIPv6Primary
    publicIpv4Pool: string
    serviceEndpoints: [{name: string, url: string}]
    userTags: {"*": string}
    propagateUserTags: bool
    experimentalPropagateUserTags: bool
    preserveBootstrapIgnition: bool
    bestEffortDeleteIgnition: bool
`)
