package spec

import "virtwave.dev/virtwave/generator/internal/document"

// Libvirt is a KVM host.
type Libvirt struct {
	// The host's bridge that the guests join. Default br0.
	Bridge string `json:"bridge,omitempty"`
	// The libvirt connection. Default qemu:///system.
	URI string `json:"uri,omitempty"`
	// The storage pool for the guests' disks. Default default.
	Pool string `json:"pool,omitempty"`
	// The agent ISO's path on the libvirt host; a relative one starts at the installer's folder. Default /var/lib/libvirt/images/<name>-agent.x86_64.iso.
	ISO string `json:"iso,omitempty"`
	// The version of the Terraform provider dmacvicar/libvirt, which decides the schema written: 0.7, 0.8, or 0.9 from 0.9.1. Default 0.9.7.
	ProviderVersion string `json:"providerVersion,omitempty"`
	// For several guests: an address for the API that the cluster holds itself. It is then installed as platform baremetal.
	APIVIPs document.OneOrMore `json:"apiVIPs,omitempty"`
	// With apiVIPs: the router's address.
	IngressVIPs document.OneOrMore `json:"ingressVIPs,omitempty"`
	// For several guests without VIPs: the address of your load balancer, for the DNS files.
	LoadBalancer document.OneOrMore `json:"loadBalancer,omitempty"`
}

// Baremetal gives a cluster its own virtual IPs.
type Baremetal struct {
	// The API's address, or one for each IP family.
	APIVIPs document.OneOrMore `json:"apiVIPs,omitempty"`
	// The router's address, or one for each IP family.
	IngressVIPs document.OneOrMore `json:"ingressVIPs,omitempty"`
}

// NoPlatform is a cluster that integrates with nothing below it.
type NoPlatform struct {
	// The address of your load balancer, for the DNS files of a cluster with several nodes.
	LoadBalancer document.OneOrMore `json:"loadBalancer,omitempty"`
}
