package agent

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// checkRawNetwork compares handwritten NMState with the rest of the spec. Its own schema is left to nmstatectl.
func (c *checker) checkRawNetwork(host *spec.Host) {
	raw := host.NetworkConfig
	if raw.Kind != document.Mapping {
		c.Diags.Add(diag.WrongType, raw, "networkConfig is a mapping; write NMState as YAML, not as text after |")
		return
	}
	for _, field := range []string{"bond", "vlan", "mtu"} {
		if host.Has(field) && host.At(field).Plain() != false {
			c.Diags.Add(diag.Conflict, host.At(field), "networkConfig replaces %s; set it there", field)
		}
	}
	c.checkRawAddresses(host)
	for _, link := range raw.At("interfaces").Children {
		at := link.At("mac-address")
		for _, nic := range host.NICs {
			if at.Present() && nic.Name == link.At("name").Text && nic.MAC != valid.CanonicalMAC(at.Text) {
				c.Diags.Add(diag.Conflict, at, "the host gives %s the MAC address %s; write the same in both places", nic.Name, nic.MAC)
			}
		}
	}
	for _, route := range raw.At("routes", "config").Children {
		c.checkRawRoute(route, raw)
	}
	for _, domain := range raw.At("dns-resolver", "config", "search").Children {
		if apps := ".apps." + c.Cluster.Domain(); strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(domain.Text), "."), apps) {
			c.Diags.Add(diag.DNSWildcard, domain, "with this search domain every name resolves through *%s, which blocks the install; remove it", apps)
		}
	}
}

func rawAddresses(host *spec.Host) (addresses []spec.HostAddress) {
	for _, link := range host.NetworkConfig.At("interfaces").Children {
		addresses = append(addresses, spec.RawAddresses(link)...)
	}
	return addresses
}

func (c *checker) checkRawAddresses(host *spec.Host) {
	static := rawAddresses(host)
	for _, address := range static {
		if !address.IsValid() {
			c.Diags.Add(diag.InvalidAddress, address.At, "this is not an address with its prefix length; write {ip: 192.0.2.10, prefix-length: 24}")
			return
		}
	}
	usesDHCP := false
	host.NetworkConfig.Walk(func(n *document.Node) {
		usesDHCP = usesDHCP || (n.Key == "dhcp" || n.Key == "autoconf") && n.Plain() == true
	})
	if len(static) == 0 || usesDHCP {
		return
	}
	if len(host.Addresses) == 0 && c.MachineNetworkIsSound {
		c.ReportOutside(static[0].Addr(), static[0].At)
	}
	for _, address := range host.Addresses {
		if !slices.ContainsFunc(static, func(raw spec.HostAddress) bool { return raw.Addr() == address.Addr() }) {
			c.Diags.Add(diag.Conflict, address.At, "networkConfig does not give the host %s; remove ip, or write the same in both places", address.Addr())
		}
	}
}

func (c *checker) checkRawRoute(route, raw *document.Node) {
	at := route.At("next-hop-address")
	if at.Text == "" {
		return
	}
	gateway := valid.IP(c.Diags, at, at.Text)
	if !gateway.IsValid() || gateway.IsUnspecified() {
		return
	}
	for _, link := range raw.At("interfaces").Children {
		subnets := slices.DeleteFunc(spec.RawAddresses(link), func(a spec.HostAddress) bool { return !a.IsValid() || a.Addr().Is4() != gateway.Is4() })
		reaches := func(address spec.HostAddress) bool { return isOnLink(gateway, address.Prefix) }
		if name := link.At("name").Text; name == route.At("next-hop-interface").Text && len(subnets) > 0 && !slices.ContainsFunc(subnets, reaches) {
			c.Diags.Add(diag.OutsideMachineNet, at, "%s is outside %s, the subnet of %s; correct one of them", gateway, subnets[0].Masked(), name)
		}
	}
}
