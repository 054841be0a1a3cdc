package spec

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
)

const (
	defaultReplicas   = 3
	defaultHostPrefix = 23
)

// Installs reports whether the spec has install configs.
func (s *ClusterSpec) Installs() bool { return s.BaseDomain != "" && !s.IsROSA() }

// UsesAgent reports whether the platform's hosts are installed from an agent ISO.
func (p *Platform) UsesAgent() bool {
	return p.AWS == nil && (p.Libvirt != nil || p.Baremetal != nil || p.None != nil)
}

// Domain is the DNS name that the cluster's own names are under.
func (c *Cluster) Domain() string { return c.Metadata.Name + "." + c.Spec.BaseDomain }

// AgentISO is the name that the installer gives the image.
func (i *Install) AgentISO() string { return "agent." + i.MachineArchitecture() + ".iso" }

// MachineArchitecture is the architecture as Linux and libvirt spell it.
func (i *Install) MachineArchitecture() string {
	return cmp.Or(map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[i.Architecture], i.Architecture)
}

func (c *Cluster) resolveInstall() {
	s := &c.Spec
	s.BaseDomain = strings.TrimSuffix(s.BaseDomain, ".")
	s.resolveArchitecture()
	s.resolveClusterNetwork()
	s.resolveEgress()
	if s.Platform.UsesAgent() {
		s.resolveHosts()
	}
	s.ControlPlane.Replicas = cmp.Or(s.ControlPlane.Replicas, new(defaultReplicas))
	s.Workers.Replicas = cmp.Or(s.Workers.Replicas, new(defaultReplicas))
	if libvirt := s.Platform.Libvirt; libvirt != nil {
		libvirt.Bridge = cmp.Or(libvirt.Bridge, "br0")
		libvirt.URI = cmp.Or(libvirt.URI, "qemu:///system")
		libvirt.Pool = cmp.Or(libvirt.Pool, "default")
		libvirt.ISO = cmp.Or(libvirt.ISO, "/var/lib/libvirt/images/"+c.Metadata.Name+"-"+s.AgentISO())
		libvirt.ProviderVersion = cmp.Or(libvirt.ProviderVersion, LibvirtProvider)
	}
}

// LibvirtProvider is the default version of the Terraform provider.
const LibvirtProvider = "0.9.7"

func (i *Install) resolveArchitecture() {
	of := func(instanceType string) string {
		if i.Architecture != "" || instanceType == "" {
			return i.Architecture
		}
		return ec2.Architecture(instanceType)
	}
	controlPlane, workers := of(i.ControlPlane.InstanceType), of(i.Workers.InstanceType)
	i.Architecture = cmp.Or(controlPlane, workers, "amd64")
	i.ControlPlane.Architecture, i.Workers.Architecture = i.Architecture, cmp.Or(workers, i.Architecture)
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
		network.Machine = document.OneOrMore{"10.0.0.0/16"}
	}
	if len(network.Cluster) == 0 {
		network.Cluster = network.inMachineFamilies("10.128.0.0/14", "fd01::/48")
	}
	if len(network.Service) == 0 {
		network.Service = network.inMachineFamilies("172.30.0.0/16", "fd02::/112")
	}
	network.HostPrefix = cmp.Or(network.HostPrefix, defaultHostPrefix)
	if network.Hybrid == nil && !s.IsROSA() && (s.HasWindowsPool() || s.Operators[OperatorWindows] != nil) {
		network.Hybrid = &Hybrid{}
	}
	if network.Hybrid != nil && network.Hybrid.isOff() {
		network.Hybrid = nil
	}
	if hybrid := network.Hybrid; hybrid != nil {
		hybrid.CIDR = cmp.Or(hybrid.CIDR, "10.132.0.0/14")
		hybrid.HostPrefix = cmp.Or(hybrid.HostPrefix, defaultHostPrefix)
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
