// Package azureimport reads what is Azure's own in an install config, in metadata.json and in MachineSets.
package azureimport

import (
	"cmp"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/azure"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const key = "azure"

// Importer reads clusters that the installer provisioned on Azure.
var Importer = draft.Importer{
	Key:      key,
	New:      func(c *draft.Cluster) draft.Platform { return &cluster{Cluster: c} },
	Name:     "Azure",
	Required: []string{"region"},
	Holds: func(install, providerSpec draft.Fields) bool {
		return sectionOf(install).Region == draft.Decode[provider](providerSpec).Location
	},
}

type provider = machinev1.AzureMachineProviderSpec

type cluster struct {
	draft.Base
	*draft.Cluster
	// azure is the platform's entry, which Describe sets.
	azure *spec.Azure
}

type section struct {
	azure.Section
	Subnets []struct{ Name, Role string }
}

func sectionOf(install draft.Fields) section {
	return draft.Decode[section](draft.Map(install, "platform", key))
}

func (*cluster) CompleteInstall(config draft.Fields) {
	own := draft.Map(config, "platform", key)
	draft.AsText(draft.Map(own, "userTags"))
	draft.DropDefaults(own, draft.Fields{"outboundType": "Loadbalancer", "cloudName": "AzurePublicCloud"})
	for _, pool := range draft.PoolSections(config, key) {
		draft.AsText(pool["zones"])
	}
}

func (c *cluster) Describe(s *spec.ClusterSpec) {
	own := sectionOf(c.Install)
	c.azure = &spec.Azure{
		InfraID: c.InfraID, Region: cmp.Or(own.Region, draft.Decode[azure.Section](draft.Map(c.Metadata, key)).Region),
		BaseDomainResourceGroup: own.BaseDomainResourceGroupName, ResourceGroup: own.ResourceGroupName,
		NetworkResourceGroup: own.NetworkResourceGroupName, VirtualNetwork: own.VirtualNetwork,
		ControlPlaneSubnet: own.ControlPlaneSubnet, ComputeSubnet: own.ComputeSubnet, OutboundType: own.OutboundType, Tags: own.UserTags,
	}
	s.Platform.Azure = c.azure
	for _, subnet := range own.Subnets {
		if subnet.Role == "node" {
			c.azure.ComputeSubnet = cmp.Or(c.azure.ComputeSubnet, subnet.Name)
		} else {
			c.azure.ControlPlaneSubnet = cmp.Or(c.azure.ControlPlaneSubnet, subnet.Name)
		}
	}
	masters, workers := draft.DecodePools[azure.PoolSection](c.Install, key)
	s.ControlPlane.InstanceType, s.Workers.InstanceType = masters.Type, workers.Type
	// The spec has one list for both, so where they differ, patches say each.
	if slices.Equal(masters.Zones, workers.Zones) {
		c.azure.Zones = masters.Zones
	}
	c.describeSets()
}

func (c *cluster) describeSets() {
	for i, set := range c.Sets {
		p := draft.Decode[provider](set.ProviderSpec)
		if !set.IsWindows {
			c.azure.Image = cmp.Or(c.azure.Image, imageOf(p))
		}
		if i > 0 {
			continue
		}
		c.azure.Region, c.azure.ManagedIdentity = cmp.Or(c.azure.Region, p.Location), p.ManagedIdentity
		// With an install config, these would tell the installer of a network that exists already.
		if c.Install == nil {
			c.azure.ResourceGroup = draft.Unless(azure.NetworkOf(c.azure).ResourceGroup, p.ResourceGroup)
			usual := azure.NetworkOf(c.azure)
			c.azure.NetworkResourceGroup = draft.Unless(usual.NetworkResourceGroup, p.NetworkResourceGroup)
			c.azure.VirtualNetwork, c.azure.ComputeSubnet = draft.Unless(usual.VirtualNetwork, p.Vnet), draft.Unless(usual.Subnet, p.Subnet)
		}
	}
}

func imageOf(p provider) spec.MachineImage {
	return spec.MachineImage{
		ResourceID: p.Image.ResourceID, Type: string(p.Image.Type),
		Publisher: p.Image.Publisher, Offer: p.Image.Offer, SKU: p.Image.SKU, Version: p.Image.Version,
	}
}

func (c *cluster) DescribePool(set *draft.MachineSet, pool *spec.Pool) {
	p, usualImage := draft.Decode[provider](set.ProviderSpec), c.azure.Image
	if set.IsWindows {
		usualImage = azure.WindowsImage
	}
	pool.InstanceType, pool.Image, pool.Tags = p.VMSize, draft.Unless(usualImage, imageOf(p)), draft.OwnTags(c.azure.Tags, p.Tags)
	pool.Disk = spec.PoolDisk{
		Size: spec.GiB(int64(draft.Unless(azure.DefaultDiskGiB, p.OSDisk.DiskSizeGB))),
		Type: draft.Unless(azure.DefaultDiskType(p.VMSize), p.OSDisk.ManagedDisk.StorageAccountType),
	}
	if subnet := draft.Unless(azure.NetworkOf(c.azure).Subnet, p.Subnet); subnet != "" {
		pool.Subnets.List = []string{subnet}
	}
	if p.SpotVMOptions != nil {
		// A price that is not in dollars, such as -1 or 500m, is left to a patch.
		price, _ := draft.Map(set.ProviderSpec, "spotVMOptions")["maxPrice"].(string)
		if pool.Spot = (&spec.Spot{}); spec.IsPrice(price) {
			pool.Spot.MaxPrice = price
		}
	}
}

// Finish keeps the platform's zones from a set that is in none.
func (c *cluster) Finish() {
	for _, set := range c.Sets {
		if set.Zone == "" && c.azure.Zones != nil {
			draft.Map(c.Body, "pools", set.Pool)["zones"] = []any{}
		}
	}
}
