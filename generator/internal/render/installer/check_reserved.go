package installer

import (
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
)

const defaultJoinSubnet = "100.64.0.0/16"

// checkReservedRanges keeps the cluster's ranges clear of those that OVN uses inside.
func (c *checker) checkReservedRanges(ranges, pods []platform.Range) {
	if !c.UsesOVN() {
		return
	}
	join, why := c.joinSubnet(ranges, pods)
	masquerade := []string{"169.254.0.0/17", "fd69::/112"}
	if !c.Release.AtLeast(4, 17) {
		masquerade = []string{"169.254.169.0/29", "fd69::/125"}
	}
	check := func(use, why string, cidrs ...string) {
		for _, cidr := range cidrs {
			reserved, _ := netip.ParsePrefix(cidr) // An invalid one overlaps nothing.
			for _, r := range ranges {
				if r.Overlaps(reserved) {
					c.Diags.Add(diag.ReservedRange, r.At,
						"%s overlaps OVN's %s subnet %s%s; choose another range", r, use, reserved, why)
				}
			}
		}
	}
	check("join", why, join)
	check("join", "", "fd98::/64")
	check("transit", "", "100.88.0.0/16", "fd97::/64")
	check("masquerade", "", masquerade...)
}

// joinSubnet returns the one reserved range that a patch can move and, where a patch tries to in vain, why.
// It checks one that install-config does move itself, and returns none.
func (c *checker) joinSubnet(ranges, pods []platform.Range) (cidr, why string) {
	moved := c.Config.At("networking", "ovnKubernetesConfig", "ipv4", "internalJoinSubnet")
	if moved.IsMisread() {
		return "", ""
	}
	if !moved.Present() {
		return c.joinSubnetOfOperator(), ""
	}
	join, ok := c.parseRange("join", moved.Text(), platform.Setting{}, moved.Or(c.At("patches")))
	if !ok {
		return "", ""
	}
	isInTheWay := func(r platform.Range) bool { return r.Overlaps(netip.MustParsePrefix(defaultJoinSubnet)) }
	switch {
	case c.traits.DropsOVNConfig && c.Before(23):
		return defaultJoinSubnet, ", which stays there because an agent install does not pass ovnKubernetesConfig on"
	case c.traits.DropsOVNConfig && slices.ContainsFunc(ranges, isInTheWay):
		c.Diags.Add(diag.DependsOnRelease, moved, "only an agent install after 4.22 passes this on, and none has been tried; "+
			"to be sure, keep the cluster's networks out of %s", defaultJoinSubnet)
	case c.Before(18):
		c.Diags.Add(diag.DependsOnRelease, moved, "this field came in 4.18, and an older installer leaves the join subnet at %s; "+
			"keep the cluster's networks out of that, or write a later version", defaultJoinSubnet)
	}
	nodes := 0
	for _, r := range pods {
		if r.Addr().Is4() {
			nodes += r.Shares()
		}
	}
	// Besides one for each node, it spends addresses on itself, its gateway and broadcasts.
	if !join.Addr().Is4() || int64(nodes)+3 >= 1<<(32-join.Bits()) {
		c.Diags.Add(diag.NetworkSize, moved,
			"%s needs an IPv4 address for each of the %d nodes that the pod network has room for; widen it",
			join, nodes)
	}
	for _, r := range ranges {
		if r.Overlaps(join.Prefix) {
			c.Diags.Add(diag.ReservedRange, moved, "%s overlaps %s; choose another range", join, r)
		}
	}
	return "", ""
}

// joinSubnetOfOperator looks in the patches to the network operator's own object.
func (c *checker) joinSubnetOfOperator() string {
	join := defaultJoinSubnet
	for _, patch := range c.At("patches").Children {
		if patch.At("target", "kind").Text == kindInstallConfig {
			continue
		}
		patch.Walk(func(n *document.Node) {
			if n.Key == "internalJoinSubnet" && !strings.Contains(n.Text, ":") {
				join = n.Text
			}
		})
	}
	return join
}
