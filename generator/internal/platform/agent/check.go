package agent

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

type checker struct{ *platform.Checker }

func (hosts) CheckInstall(shared *platform.Checker) {
	c := &checker{shared}
	if c.Publish == "Internal" {
		c.Diags.Add(diag.InvalidPlatform, c.At("publish"), "only a cluster in a cloud can be Internal; remove publish")
	}
	c.checkTopology()
	c.checkNetworkServices()
	c.checkEndpoints()
	for _, host := range c.AllHosts {
		if host.Node().Kind == document.Mapping {
			c.checkHost(host)
		}
	}
	c.checkRendezvous()
	if c.Platform.Libvirt != nil {
		c.checkLibvirt()
	}
	// Advice can wait until the spec renders.
	if len(c.SSHKeys) == 0 && !c.Diags.HasErrors() {
		c.Diags.Add(diag.NoSSHKey, c.At("sshKeys"), "without a key nobody can log in to a host to see why an install hangs; add sshKeys")
	}
}

func (c *checker) checkNetworkServices() {
	network := c.At("network")
	for i, text := range c.Network.Gateway {
		at := network.At("gateway").Item(i)
		if gateway := valid.IP(c.Diags, at, text); gateway.Is4() || gateway.IsValid() && !gateway.IsLinkLocalUnicast() {
			c.Claim(gateway, at, "the gateway")
		}
	}
	for i, text := range c.Network.DNS {
		valid.IP(c.Diags, network.At("dns").Item(i), text)
	}
	for i, text := range c.Network.NTP {
		if !platform.IsHostOrAddress(text) {
			c.Diags.Add(diag.InvalidAddress, network.At("ntp").Item(i), "%q is neither a host name nor an IP address; give one server an entry", text)
		}
	}
	if !slices.ContainsFunc(c.AllHosts, func(host *spec.Host) bool { return len(host.IP) > 0 && host.NetworkConfig == nil }) {
		c.Ignore(network, "on hosts that use DHCP or networkConfig; give a host an ip, or remove it", "gateway", "dns")
	} else if !network.At("dns").Present() {
		c.Diags.Add(diag.IncompleteHostNet, network.At("dns"), "hosts with static addresses have no name server, so they cannot find the API or a registry; add network.dns")
	}
}

func (c *checker) checkEndpoints() {
	endpoints := endpointsOf(c.ClusterSpec)
	at, isSingle := c.At("platform", endpoints.key), *c.ControlPlane.Replicas == 1
	for i, text := range endpoints.loadBalancer {
		valid.IP(c.Diags, at.At("loadBalancer").Item(i), text)
	}
	switch {
	case isSingle:
	case endpoints.hasVIPs:
		c.Ignore(at, "beside VIPs; remove one or the other", "loadBalancer")
		c.CheckVIPs(endpoints.apiVIPs, at.At("apiVIPs"), "the API")
		c.CheckVIPs(endpoints.ingressVIPs, at.At("ingressVIPs"), "the router")
	case !at.At("loadBalancer").Present() && *c.ControlPlane.Replicas > 2:
		vips := "use platform baremetal"
		if c.Platform.Libvirt != nil {
			vips = "set apiVIPs and ingressVIPs"
		}
		c.Diags.Add(diag.NoLoadBalancer, at, "nothing spreads requests over the nodes, so DNS lists them all, even one that is down; add loadBalancer, or %s", vips)
	}
}

func (c *checker) checkRendezvous() {
	at, masters := c.At("rendezvousIP"), c.HostsWithRole(spec.Master)
	// Hosts that are not listed, or use DHCP, may be given any address. So may one whose address is already reported.
	couldBeAny := len(masters) < *c.ControlPlane.Replicas || slices.ContainsFunc(masters, func(host *spec.Host) bool { return len(host.Addresses) == 0 })
	if !at.Present() {
		isReported := c.Diags.HasErrors() && slices.ContainsFunc(masters, func(host *spec.Host) bool { return len(host.IP) > 0 || mentionsAddress(host) })
		if c.RendezvousIP == "" && !isReported {
			c.Diags.Add(diag.InvalidRendezvous, at, "no control-plane host has a static address for the others to find; give one an ip, or set rendezvousIP to the address that DHCP reserves for one")
		}
		return
	}
	address := valid.IP(c.Diags, at, at.Text)
	holder := slices.IndexFunc(c.AllHosts, func(host *spec.Host) bool { return host.Holds(address) })
	switch {
	case !address.IsValid():
	case holder >= 0 && c.AllHosts[holder].Role == spec.Worker:
		c.Diags.Add(diag.InvalidRendezvous, at, "%s belongs to the worker %s; write a control-plane host's address, or remove rendezvousIP", address, c.AllHosts[holder].Name)
	case holder >= 0:
	case couldBeAny:
		c.Claim(address, at, "the rendezvous host")
	case len(masters) > 0:
		c.Diags.Add(diag.InvalidRendezvous, at, "no control-plane host has the address %s; write %s, or remove rendezvousIP", address, masters[0].Addresses[0].Addr())
	}
}
