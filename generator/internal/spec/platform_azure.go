package spec

import "virtwave.dev/virtwave/generator/internal/document"

// Azure is a cluster's place in Microsoft's cloud.
type Azure struct {
	document.Source
	// The region, such as eastus.
	Region string `json:"region" required:"true"`
	// The availability zones that machines spread over, in quotes. Without them the installer takes every zone, and a pool none.
	Zones []string `json:"zones,omitempty"`
	// The resource group of the base domain's DNS zone. An install needs it unless publish is Internal.
	BaseDomainResourceGroup string `json:"baseDomainResourceGroup,omitempty"`
	// An existing, empty resource group for the cluster, which destroying the cluster deletes. Default <infraID>-rg, made by the installer.
	ResourceGroup string `json:"resourceGroup,omitempty"`
	// An existing virtual network. An install needs networkResourceGroup and both subnets with it. Default <infraID>-vnet.
	VirtualNetwork string `json:"virtualNetwork,omitempty"`
	// The resource group of that network. Default: the cluster's.
	NetworkResourceGroup string `json:"networkResourceGroup,omitempty"`
	// Its subnet for the control plane.
	ControlPlaneSubnet string `json:"controlPlaneSubnet,omitempty"`
	// Its subnet for workers and pools. Default <infraID>-worker-subnet.
	ComputeSubnet string `json:"computeSubnet,omitempty"`
	// How nodes reach the internet: through the cluster's load balancer, or by the routes of an existing network. Default Loadbalancer.
	OutboundType string `json:"outboundType,omitempty" enum:"Loadbalancer,UserDefinedRouting"`
	// Tags for what the installer and the pools create.
	Tags map[string]string `json:"tags,omitempty"`
	// The id that the installer gave the cluster. Only MachineSets need it.
	InfraID string `json:"infraID,omitempty"`
	// The CoreOS image of the Linux pools. Only MachineSets need it.
	Image MachineImage `json:"image,omitzero"`
	// The managed identity of the pools' machines. Default: none, since not every release's installer makes one.
	ManagedIdentity string `json:"managedIdentity,omitempty"`
}
