// Package azure is Microsoft's cloud, for clusters that the installer provisions.
package azure

import (
	"cmp"
	"reflect"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const (
	key  = "azure"
	name = "Azure"
)

// Definition stands for it in the list of platforms.
var Definition = platform.Definition{
	Keys: []string{key},
	New:  func(c *spec.Cluster) platform.Platform { return cloud{Cluster: c, azure: c.Spec.Platform.Azure} },
	ProviderSpec: &platform.ProviderSpec{
		Type:           reflect.TypeFor[machinev1.AzureMachineProviderSpec](),
		Kind:           providerKind,
		ZonePath:       []string{"zone"},
		Suffix:         suffix,
		ImagePath:      platform.ImageAt("image"),
		ImageFields:    []string{"resourceID", "publisher", "offer", "sku", "version", "type"},
		MaxWindowsName: platform.ShortWindowsName,
		RoleOnSet:      true,
		Causes:         causes,
		NameCauses:     []string{"os", entry + "region"},
		Problems:       providerProblems,
		Failures:       providerFailures,
	},
	PoolFields:    []string{"instanceType", "image", "tags", "spot", "spot.maxPrice", "subnets", "disk.type"},
	DiskTypes:     diskTypes,
	InstallFields: installFields,
	ExclusiveClass: func(class string) string {
		if class == blockClass {
			return "a class of Azure Disk"
		}
		return ""
	},
}

const blockClass = "managed-csi"

// cloud is the platform of one Cluster.
type cloud struct {
	platform.Base
	*spec.Cluster
	azure *spec.Azure
}

func (cloud) Traits() platform.Traits {
	return platform.Traits{
		Name:                name,
		OnlyAMD64AndARM64:   true,
		GPUType:             "Standard_NC4as_T4_v3",
		StorageSize:         "a size such as Standard_D16s_v5",
		OnlyIPv4:            true,
		OnlyOverlayNetworks: true,
		BlockClass:          blockClass,
		DefaultStorage:      "Azure Disk",
	}
}

func (cloud) Hardware(pool *spec.Pool) platform.Hardware {
	// The installer's own choice of size can run VMs.
	if pool.InstanceType == "" {
		return platform.Hardware{RunsVMs: true}
	}
	return parseSize(pool.InstanceType).hardware()
}

// DefaultDiskGiB is the size of a machine's root disk.
const DefaultDiskGiB = 128

// WindowsImage is what a Windows pool boots unless it names another.
var WindowsImage = spec.MachineImage{Publisher: "MicrosoftWindowsServer", Offer: "WindowsServer", SKU: "2022-datacenter", Version: "latest"}

func (c cloud) Resolve() {
	for _, pool := range c.Spec.AllPools {
		if pool.OS == spec.Windows {
			pool.Image = cmp.Or(pool.Image, WindowsImage)
		}
		pool.Image = cmp.Or(pool.Image, c.azure.Image)
		// zones: [] asks for machines in no zone.
		if !pool.Has("zones") {
			pool.DefaultZones = c.azure.Zones
		}
		pool.InheritTags(c.azure.Tags)
		pool.DefaultDisk(DefaultDiskGiB, DefaultDiskType(pool.InstanceType))
	}
}

// Network is where a cluster's workers are.
type Network struct{ ResourceGroup, NetworkResourceGroup, VirtualNetwork, Subnet string }

// NetworkOf has the names that the installer gives to what the spec does not name.
func NetworkOf(azure *spec.Azure) Network {
	group := cmp.Or(azure.ResourceGroup, azure.InfraID+"-rg")
	return Network{
		ResourceGroup:        group,
		NetworkResourceGroup: cmp.Or(azure.NetworkResourceGroup, group),
		VirtualNetwork:       cmp.Or(azure.VirtualNetwork, azure.InfraID+"-vnet"),
		Subnet:               cmp.Or(azure.ComputeSubnet, azure.InfraID+"-worker-subnet"),
	}
}

// OwnRoutes is the outboundType of a cluster whose load balancer gives no way out.
const OwnRoutes = "UserDefinedRouting"

func (c cloud) pools() platform.Pools {
	return platform.Pools{Cluster: c.Cluster, Entry: c.azure.Node(), Hardware: c.Hardware}
}

// machineSets is the pools of such a Cluster.
type machineSets struct{ cloud }

func (c cloud) MachineSets() platform.MachineSets { return machineSets{c} }

func (c machineSets) InfraID() string { return c.azure.InfraID }

func (c machineSets) ZoneLabel(zone string) string { return c.azure.Region + "-" + zone }
