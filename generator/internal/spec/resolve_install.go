package spec

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
)

// What a cluster has unless its spec says otherwise.
const (
	DefaultArchitecture   = "amd64"
	DefaultMachineNetwork = "10.0.0.0/16"
	DefaultClusterNetwork = "10.128.0.0/14"
	DefaultServiceNetwork = "172.30.0.0/16"
	DefaultReplicas       = 3
	DefaultHostPrefix     = 23
)

// Installs reports whether the spec has install configs.
func (s *ClusterSpec) Installs() bool { return s.BaseDomain != "" && !s.IsService() }

// Domain is the DNS name that the cluster's own names are under.
func (c *Cluster) Domain() string { return c.Metadata.Name + "." + c.Spec.BaseDomain }

// resolveInstallPools lets a written architecture win over those that the platform read from the instance types.
func (i *Install) resolveInstallPools() {
	workers := cmp.Or(i.Architecture, i.Workers.Architecture)
	i.Architecture = cmp.Or(i.Architecture, i.ControlPlane.Architecture, workers, DefaultArchitecture)
	i.ControlPlane.Architecture, i.Workers.Architecture = i.Architecture, cmp.Or(workers, i.Architecture)
	i.ControlPlane.Replicas = cmp.Or(i.ControlPlane.Replicas, new(DefaultReplicas))
	i.Workers.Replicas = cmp.Or(i.Workers.Replicas, new(DefaultReplicas))
}

func (i *Install) resolveEgress() {
	if proxy := i.Proxy; proxy != nil && proxy.URL != "" {
		proxy.HTTPProxy, proxy.HTTPSProxy = proxy.URL, proxy.URL
	}
	for _, source := range slices.Sorted(maps.Keys(i.Mirrors.BySource)) {
		i.Mirrors.List = append(i.Mirrors.List, Mirror{source, i.Mirrors.BySource[source]})
	}
}

func (s *ClusterSpec) resolveClusterNetwork() {
	network := &s.Network
	// A cluster that was installed by other means may have any machine network.
	if len(network.Machine) == 0 && s.Installs() {
		network.Machine = document.OneOrMore{DefaultMachineNetwork}
	}
	if len(network.Cluster) == 0 {
		network.Cluster = network.inMachineFamilies(DefaultClusterNetwork, "fd01::/48")
	}
	if len(network.Service) == 0 {
		network.Service = network.inMachineFamilies(DefaultServiceNetwork, "fd02::/112")
	}
	network.HostPrefix = cmp.Or(network.HostPrefix, DefaultHostPrefix)
	if network.Hybrid == nil && !s.IsService() && (s.HasWindowsPool() || s.Operators[OperatorWindows] != nil) {
		network.Hybrid = &Hybrid{}
	}
	if network.Hybrid != nil && network.Hybrid.isOff() {
		network.Hybrid = nil
	}
	if hybrid := network.Hybrid; hybrid != nil {
		hybrid.CIDR = cmp.Or(hybrid.CIDR, "10.132.0.0/14")
		hybrid.HostPrefix = cmp.Or(hybrid.HostPrefix, DefaultHostPrefix)
	}
}

func (n *ClusterNetwork) inMachineFamilies(ipv4, ipv6 string) (cidrs document.OneOrMore) {
	for _, machine := range n.Machine {
		cidr := ipv4
		if strings.Contains(machine, ":") {
			cidr = ipv6
		}
		if !slices.Contains(cidrs, cidr) {
			cidrs = append(cidrs, cidr)
		}
	}
	if cidrs == nil {
		return document.OneOrMore{ipv4}
	}
	return cidrs
}

// MachineSubnet returns the machine network that holds the address. The result is invalid if none does.
func (n *ClusterNetwork) MachineSubnet(address netip.Addr) netip.Prefix {
	for _, text := range n.Machine {
		if subnet, err := netip.ParsePrefix(text); err == nil && subnet.Contains(address) {
			return subnet.Masked()
		}
	}
	return netip.Prefix{}
}
