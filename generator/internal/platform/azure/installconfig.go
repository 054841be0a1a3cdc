package azure

import (
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Section has the fields of install-config's platform.azure that a spec has names for.
// The installers of 2026 prefer a list of subnets to the two fields for them, and still read these.
type Section struct {
	Region                      string            `json:"region"`
	BaseDomainResourceGroupName string            `json:"baseDomainResourceGroupName,omitempty"`
	ResourceGroupName           string            `json:"resourceGroupName,omitempty"`
	NetworkResourceGroupName    string            `json:"networkResourceGroupName,omitempty"`
	VirtualNetwork              string            `json:"virtualNetwork,omitempty"`
	ControlPlaneSubnet          string            `json:"controlPlaneSubnet,omitempty"`
	ComputeSubnet               string            `json:"computeSubnet,omitempty"`
	OutboundType                string            `json:"outboundType,omitempty"`
	UserTags                    map[string]string `json:"userTags,omitempty"`
}

// PoolSection is the same for the control plane or the workers.
type PoolSection struct {
	Type   string   `json:"type,omitempty"`
	Zones  []string `json:"zones,omitempty"`
	OSDisk osDisk   `json:"osDisk,omitzero"`
}

type osDisk struct {
	// The installer's schema wants it beside a type.
	DiskSizeGB int    `json:"diskSizeGB"`
	DiskType   string `json:"diskType"`
}

type under[T any] struct {
	Azure T `json:"azure"`
}

func (c cloud) Install() platform.Install {
	section := Section{
		Region:                      c.azure.Region,
		BaseDomainResourceGroupName: c.azure.BaseDomainResourceGroup,
		ResourceGroupName:           c.azure.ResourceGroup,
		NetworkResourceGroupName:    c.azure.NetworkResourceGroup,
		VirtualNetwork:              c.azure.VirtualNetwork,
		ControlPlaneSubnet:          c.azure.ControlPlaneSubnet,
		ComputeSubnet:               c.azure.ComputeSubnet,
		OutboundType:                c.azure.OutboundType,
		UserTags:                    c.azure.Tags,
	}
	pool := func(machines spec.InstallPool) under[PoolSection] {
		own := PoolSection{Type: machines.InstanceType, Zones: c.azure.Zones}
		if disk := DefaultDiskType(machines.InstanceType); disk != premiumDisk {
			own.OSDisk = osDisk{DefaultDiskGiB, disk}
		}
		return under[PoolSection]{own}
	}
	return platform.Sections(under[Section]{section}, pool(c.Spec.ControlPlane), pool(c.Spec.Workers))
}

// installFields outlines the azure sections of install-config, as any installer up to 4.22 reads them.
var installFields = outline.Lazy(`
.set: &set {name: string, resourceGroup: string, subscriptionId: string}
.uefi: &uefi {uefiSettings: {secureBoot: one of Enabled Disabled, virtualizedTrustedPlatformModule: one of Enabled Disabled}}
.machines: &machines
  type: string
  zones: [string]
  osDisk:
    diskSizeGB: int
    diskType: one of Premium_LRS StandardSSD_LRS Standard_LRS
    diskEncryptionSet: *set
    securityProfile: {diskEncryptionSet: *set, securityEncryptionType: one of VMGuestStateOnly DiskWithVMGuestState}
  osImage: {publisher: string, offer: string, sku: string, version: string, plan: one of WithPurchasePlan NoPurchasePlan}
  dataDisks: any
  encryptionAtHost: bool
  ultraSSDCapability: one of Enabled Disabled
  vmNetworkingType: one of Accelerated Basic
  settings: {securityType: one of ConfidentialVM TrustedLaunch, confidentialVM: *uefi, trustedLaunch: *uefi}
  bootDiagnostics: {type: string, resourceGroup: string, storageAccountName: string}
  identity:
    type: one of None SystemAssigned UserAssigned
    userAssignedIdentities: [{name: string, resourceGroup: string, subscription: string}]
.pool: &pool {"*": any, platform: {"*": any, azure: *machines}}

"*": any
controlPlane: *pool
compute: [*pool]
platform:
  "*": any
  azure:
    region: string
    cloudName: one of AzurePublicCloud AzureUSGovernmentCloud AzureChinaCloud AzureGermanCloud AzureStackCloud
    armEndpoint: string
    clusterOSImage: string
    defaultMachinePlatform: *machines
    baseDomainResourceGroupName: string
    resourceGroupName: string
    networkResourceGroupName: string
    virtualNetwork: string
    controlPlaneSubnet: string
    computeSubnet: string
    subnets: [{name: string, role: one of control-plane node}]
    outboundType: one of Loadbalancer UserDefinedRouting NatGateway NATGatewaySingleZone NATGatewayMultiZone
    userProvisionedDNS: one of Enabled Disabled
    ipFamily: one of IPv4 DualStackIPv4Primary DualStackIPv6Primary
    userTags: {"*": string}
    allowSharedKeyAccess: bool
    customerManagedKey: {keyVault: {name: string, keyName: string, resourceGroup: string}, userAssignedIdentityKey: string}
`)
