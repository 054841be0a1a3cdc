package platform

import (
	"net/netip"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// Claim checks an address that one thing holds in the machine network, and reports whether it is inside.
func (c *Checker) Claim(address netip.Addr, at *document.Node, holder string) bool {
	c.Claims.Take(c.Diags, diag.DuplicateIP, at, "", "the address "+address.String(), holder)
	return c.checkInMachineNetwork(address, at)
}

func (c *Checker) checkInMachineNetwork(address netip.Addr, at *document.Node) bool {
	switch subnet := c.Network.MachineSubnet(address); {
	case !c.MachineNetworkIsSound:
	case !subnet.IsValid():
		c.ReportOutside(address, at)
	case !valid.IsHostAddress(address, subnet):
		c.Diags.Add(diag.InvalidAddress, at, "%s is the network or broadcast address of %s; choose one between them", address, subnet)
	default:
		return true
	}
	return false
}

// ReportOutside reports an address that no machine network holds.
func (c *Checker) ReportOutside(address netip.Addr, at *document.Node) {
	switch machine := strings.Join(c.Network.Machine, ", "); {
	case c.Cluster.Spec.Network.MachineSubnet(address).IsValid():
		// The patch is the one mistake, however many addresses it leaves out.
		c.Diags.Add(diag.OutsideMachineNet, c.MachineNetworkAt(),
			"this makes the machine network %s, which leaves out addresses that the spec gives; set network.machine instead", machine)
	case c.MachineNetworkAt().Present():
		c.Diags.Add(diag.OutsideMachineNet, at, "%s is outside the machine network %s; correct it, or network.machine", address, machine)
	default:
		c.Diags.Add(diag.OutsideMachineNet, at, "%s is outside the default machine network %s; set network.machine", address, machine)
	}
}

// CheckVIPs checks the virtual IPs written at n. The holder is "the API" or "the router".
func (c *Checker) CheckVIPs(vips []string, n *document.Node, holder string) {
	if len(vips) == 0 {
		c.Diags.Add(diag.MissingField, n, "%s needs a virtual IP; add %s with a free address in the machine network", holder, n.Key)
	}
	c.CheckOnePerFamily(vips, n)
	for i, text := range vips {
		vip := valid.IP(c.Diags, n.Item(i), text)
		if vip.IsValid() && c.Claim(vip, n.Item(i), holder) && len(vips) == 1 && IsIPv6(text) != IsIPv6(c.Network.Machine[0]) {
			c.Diags.Add(diag.IPFamilies, n, "%s needs a VIP in the family of the first machine network; add one", holder)
		}
	}
}

// CheckOnePerFamily allows an IPv4 address, an IPv6 address, or one of each.
func (c *Checker) CheckOnePerFamily(addresses []string, n *document.Node) {
	if len(addresses) > 2 || len(addresses) == 2 && IsIPv6(addresses[0]) == IsIPv6(addresses[1]) {
		c.Diags.Add(diag.IPFamilies, n, "there are several addresses of one IP family; keep one for each")
	}
}
