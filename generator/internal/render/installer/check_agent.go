package installer

import (
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (c *checker) checkAgentInstall() {
	if c.Publish == "Internal" {
		c.diags.Add(diag.InvalidPlatform, c.At("publish"), "only a cluster in a cloud can be Internal; remove publish")
	}
	c.checkTopology()
	c.checkNetworkServices()
	c.checkFront()
	for _, host := range c.AllHosts {
		if host.Node().Kind == document.Mapping {
			c.checkHost(host)
		}
	}
	c.checkRendezvous()
	if c.Platform.Libvirt != nil {
		c.checkLibvirt()
	}
}

// claim checks an address that one thing holds in the machine network, and reports whether it is inside.
func (c *checker) claim(address netip.Addr, at *document.Node, holder string) bool {
	c.claims.Take(c.diags, diag.DuplicateIP, at, "", "the address "+address.String(), holder)
	return c.checkInMachineNetwork(address, at)
}

func (c *checker) checkInMachineNetwork(address netip.Addr, at *document.Node) bool {
	switch subnet := c.Network.MachineSubnet(address); {
	case !c.machineNetworkIsSound:
	case !subnet.IsValid():
		c.reportOutside(address, at)
	case !valid.IsHostAddress(address, subnet):
		c.diags.Add(diag.InvalidAddress, at, "%s is the network or broadcast address of %s; choose one between them", address, subnet)
	default:
		return true
	}
	return false
}

func (c *checker) reportOutside(address netip.Addr, at *document.Node) {
	if machine := strings.Join(c.Network.Machine, ", "); c.At("network", "machine").Present() {
		c.diags.Add(diag.OutsideMachineNet, at, "%s is outside the machine network %s; correct it, or network.machine", address, machine)
	} else {
		c.diags.Add(diag.OutsideMachineNet, at, "%s is outside the default machine network %s; set network.machine", address, machine)
	}
}

func (c *checker) checkNetworkServices() {
	network := c.At("network")
	for i, text := range c.Network.Gateway {
		at := network.At("gateway").Item(i)
		if gateway := valid.IP(c.diags, at, text); gateway.Is4() || gateway.IsValid() && !gateway.IsLinkLocalUnicast() {
			c.claim(gateway, at, "the gateway")
		}
	}
	for i, text := range c.Network.DNS {
		valid.IP(c.diags, network.At("dns").Item(i), text)
	}
	for i, text := range c.Network.NTP {
		if !isHostOrAddress(text) {
			c.diags.Add(diag.InvalidAddress, network.At("ntp").Item(i), "%q is neither a host name nor an IP address; give one server an entry", text)
		}
	}
	if !slices.ContainsFunc(c.AllHosts, func(host *spec.Host) bool { return len(host.IP) > 0 && host.NetworkConfig == nil }) {
		c.ignore(network, "on hosts that use DHCP or networkConfig; give a host an ip, or remove it", "gateway", "dns")
	} else if !network.At("dns").Present() {
		c.diags.Add(diag.IncompleteHostNet, network.At("dns"), "hosts with static addresses have no name server, so they cannot find the API or a registry; add network.dns")
	}
}

func (c *checker) checkFront() {
	front := frontOf(c.ClusterSpec)
	at, isSingle := c.At("platform", front.platform), *c.ControlPlane.Replicas == 1
	for i, text := range front.loadBalancer {
		valid.IP(c.diags, at.At("loadBalancer").Item(i), text)
	}
	switch {
	case isSingle:
	case front.hasVIPs:
		c.ignore(at, "beside VIPs; remove one or the other", "loadBalancer")
		c.checkVIPs(front.apiVIPs, at.At("apiVIPs"), "the API")
		c.checkVIPs(front.ingressVIPs, at.At("ingressVIPs"), "the router")
	case !at.At("loadBalancer").Present() && *c.ControlPlane.Replicas > 2:
		vips := "use platform baremetal"
		if c.Platform.Libvirt != nil {
			vips = "set apiVIPs and ingressVIPs"
		}
		c.diags.Add(diag.NoLoadBalancer, at, "nothing spreads requests over the nodes, so DNS lists them all, even one that is down; add loadBalancer, or %s", vips)
	}
}

func (c *checker) checkVIPs(vips []string, n *document.Node, holder string) {
	if len(vips) == 0 {
		c.diags.Add(diag.MissingField, n, "%s needs a virtual IP; add %s with a free address in the machine network", holder, n.Key)
	}
	c.checkOnePerFamily(vips, n)
	for i, text := range vips {
		vip := valid.IP(c.diags, n.Item(i), text)
		if vip.IsValid() && c.claim(vip, n.Item(i), holder) && len(vips) == 1 && isIPv6(text) != isIPv6(c.Network.Machine[0]) {
			c.diags.Add(diag.IPFamilies, n, "%s needs a VIP in the family of the first machine network; add one", holder)
		}
	}
}

func (c *checker) checkOnePerFamily(addresses []string, n *document.Node) {
	if len(addresses) > 2 || len(addresses) == 2 && isIPv6(addresses[0]) == isIPv6(addresses[1]) {
		c.diags.Add(diag.IPFamilies, n, "there are several addresses of one IP family; keep one for each")
	}
}

func (c *checker) checkRendezvous() {
	at, masters := c.At("rendezvousIP"), c.HostsWithRole(spec.Master)
	// Hosts that are not listed, or use DHCP, may be given any address. So may one whose address is already reported.
	couldBeAny := len(masters) < *c.ControlPlane.Replicas || slices.ContainsFunc(masters, func(host *spec.Host) bool { return len(host.Addresses) == 0 })
	if !at.Present() {
		isReported := c.diags.HasErrors() && slices.ContainsFunc(masters, func(host *spec.Host) bool { return len(host.IP) > 0 || len(rawAddresses(host)) > 0 })
		if c.RendezvousIP == "" && !isReported {
			c.diags.Add(diag.InvalidRendezvous, at, "no control-plane host has a static address for the others to find; give one an ip, or set rendezvousIP to the address that DHCP reserves for one")
		}
		return
	}
	address := valid.IP(c.diags, at, at.Text)
	holder := slices.IndexFunc(c.AllHosts, func(host *spec.Host) bool { return host.Holds(address) })
	switch {
	case !address.IsValid():
	case holder >= 0 && c.AllHosts[holder].Role == spec.Worker:
		c.diags.Add(diag.InvalidRendezvous, at, "%s belongs to the worker %s; write a control-plane host's address, or remove rendezvousIP", address, c.AllHosts[holder].Name)
	case holder >= 0:
	case couldBeAny:
		c.claim(address, at, "the rendezvous host")
	case len(masters) > 0:
		c.diags.Add(diag.InvalidRendezvous, at, "no control-plane host has the address %s; write %s, or remove rendezvousIP", address, masters[0].Addresses[0].Addr())
	}
}
