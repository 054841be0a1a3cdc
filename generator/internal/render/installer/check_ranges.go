package installer

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
)

// addressRange is one CIDR of the cluster.
type addressRange struct {
	netip.Prefix
	// use is its field under network.
	use string
	at  *document.Node
}

func (r addressRange) String() string {
	if !r.at.Present() {
		return "the default " + r.use + " network " + r.Prefix.String()
	}
	return "the " + r.use + " network " + r.Prefix.String()
}

// maxRanges keeps comparing every pair cheap.
const maxRanges = 256

func (c *checker) checkRanges() {
	network := c.At("network")
	if len(c.Network.Machine)+len(c.Network.Cluster)+len(c.Network.Service) > maxRanges {
		c.Diags.Add(diag.LimitExceeded, network, "there are over %d CIDRs; list fewer and wider ones", maxRanges)
		return
	}
	machine := c.parseRanges("machine", network.At("machine"), c.Network.Machine...)
	pods := c.parseRanges("cluster", network.At("cluster"), c.Network.Cluster...)
	services := c.parseRanges("service", network.At("service"), c.Network.Service...)
	var windows []addressRange
	if hybrid := c.Network.Hybrid; hybrid != nil {
		windows = c.parseRanges("hybrid", platform.LongForm(network.At("hybrid"), "cidr"), hybrid.CIDR)
	}
	c.MachineNetworkIsSound = len(machine) == len(c.Network.Machine)
	c.checkOverlaps(slices.Concat(machine, pods, services, windows))
	c.checkServiceRanges(services)
	c.checkPodRanges(pods)
	for _, overlay := range windows {
		if !overlay.Addr().Is4() {
			c.Diags.Add(diag.IPFamilies, overlay.at, "Windows nodes have only IPv4; write a CIDR such as 10.132.0.0/14")
		} else {
			c.checkShare(overlay, c.Network.Hybrid.HostPrefix, 30, network.At("hybrid", "hostPrefix"))
		}
	}
	if len(machine) > 0 && c.MachineNetworkIsSound && len(pods) == len(c.Network.Cluster) && len(services) == len(c.Network.Service) {
		c.checkFamilies(machine, pods, services)
	}
}

func (c *checker) parseRanges(use string, n *document.Node, cidrs ...string) (ranges []addressRange) {
	for i, text := range cidrs {
		prefix, err := netip.ParsePrefix(text)
		if err != nil || prefix.Addr().Is4In6() || prefix.Addr().IsUnspecified() {
			c.Diags.Add(diag.InvalidAddress, n.Item(i), "%q is not a network's CIDR; write one such as 192.0.2.0/24", text)
			continue
		}
		if prefix != prefix.Masked() {
			c.Diags.Add(diag.InvalidAddress, n.Item(i), "%s has host bits set; write %s", text, prefix.Masked())
		}
		ranges = append(ranges, addressRange{prefix.Masked(), use, n.Item(i)})
	}
	return ranges
}

func (c *checker) checkOverlaps(ranges []addressRange) {
	reserved := c.ovnRanges()
	for i, r := range ranges {
		for _, earlier := range ranges[:i] {
			if !r.Overlaps(earlier.Prefix) {
				continue
			}
			blamed, other := r, earlier
			if !r.at.Present() && earlier.at.Present() {
				blamed, other = earlier, r
			}
			c.Diags.Add(diag.NetworkOverlap, blamed.at, "%s overlaps %s; move one of them", blamed, other)
		}
		for _, ovn := range reserved {
			if r.Overlaps(ovn.Prefix) {
				c.Diags.Add(diag.ReservedRange, r.at, "%s overlaps OVN's %s subnet %s; choose another range", r, ovn.use, ovn.Prefix)
			}
		}
		if docker := netip.MustParsePrefix("172.17.0.0/16"); r.Overlaps(docker) {
			c.Diags.Add(diag.DockerRange, r.at, "%s overlaps Docker's default bridge %s; choose another range", r, docker)
		}
	}
}

func (c *checker) ovnRanges() (ranges []addressRange) {
	add := func(use string, cidrs ...string) {
		for _, cidr := range cidrs {
			if prefix, err := netip.ParsePrefix(cidr); err == nil {
				ranges = append(ranges, addressRange{Prefix: prefix, use: use})
			}
		}
	}
	// This one subnet can be moved in install-config, which takes a patch.
	join := "100.64.0.0/16"
	c.At("patches").Walk(func(n *document.Node) {
		if n.Key == "internalJoinSubnet" && !platform.IsIPv6(n.Text) {
			join = n.Text
		}
	})
	add("join", join, "fd98::/64")
	add("transit", "100.88.0.0/16", "fd97::/64")
	if c.Release.AtLeast(4, 17) {
		add("masquerade", "169.254.0.0/17", "fd69::/112")
	} else {
		add("masquerade", "169.254.169.0/29", "fd69::/125")
	}
	return ranges
}

func (c *checker) checkServiceRanges(services []addressRange) {
	seen := map[string]bool{}
	for _, r := range services {
		// The API server takes at most 2^20 Service addresses.
		if widest := r.Addr().BitLen() - 20; r.Bits() < widest {
			c.Diags.Add(diag.NetworkSize, r.at, "%s is wider than /%d; narrow it", r, widest)
		}
		if seen[platform.Family(r.Addr())] {
			c.Diags.Add(diag.IPFamilies, r.at, "this is a second %s service network; keep one for each IP family", platform.Family(r.Addr()))
		}
		seen[platform.Family(r.Addr())] = true
	}
}

func (c *checker) checkPodRanges(pods []addressRange) {
	narrowest := 30
	if c.Installs() {
		narrowest = cmp.Or(c.traits.MaxHostPrefix, narrowest)
	}
	shares, first := map[string]int{}, map[string]addressRange{}
	for _, r := range slices.Backward(pods) {
		hostPrefix := c.Network.HostPrefix
		if r.Addr().Is6() {
			if hostPrefix = ipv6HostPrefix; r.Bits() > hostPrefix {
				c.Diags.Add(diag.NetworkSize, r.at, "each node takes a /64 of %s; widen it", r)
				return
			}
		} else if !c.checkShare(r, hostPrefix, narrowest, c.At("network", "hostPrefix")) {
			return
		}
		shares[platform.Family(r.Addr())] += 1 << min(hostPrefix-r.Bits(), 20)
		first[platform.Family(r.Addr())] = r
	}
	nodes := *c.ControlPlane.Replicas + *c.Workers.Replicas
	for _, name := range []string{"IPv4", "IPv6"} {
		if r := first[name]; c.Installs() && r.IsValid() && shares[name] < nodes {
			c.Diags.Add(diag.NetworkSize, r.at, "%s has room for %d of the %d nodes; widen it", r, shares[name], nodes)
		}
	}
}

func (c *checker) checkShare(r addressRange, hostPrefix, narrowest int, at *document.Node) bool {
	switch {
	case !at.Present() && hostPrefix < r.Bits():
		c.Diags.Add(diag.NetworkSize, r.at, "%s is smaller than the /%d that each node takes; widen it, or raise hostPrefix", r, hostPrefix)
	case hostPrefix < r.Bits() || hostPrefix > narrowest:
		c.Diags.Add(diag.NetworkSize, at, "a node cannot have a /%d of %s; write a number from %d to %d", hostPrefix, r, r.Bits(), narrowest)
	default:
		return true
	}
	return false
}

// families gives IPv4, IPv6, or both in the order of their first ranges.
func families(ranges []addressRange) string {
	var names []string
	for _, r := range ranges {
		if !slices.Contains(names, platform.Family(r.Addr())) {
			names = append(names, platform.Family(r.Addr()))
		}
	}
	return strings.Join(names, " then ")
}

func (c *checker) checkFamilies(machine, pods, services []addressRange) {
	want := families(machine)
	for _, ranges := range [][]addressRange{pods, services} {
		if got := families(ranges); got != want {
			c.Diags.Add(diag.IPFamilies, c.At("network", ranges[0].use), "this has %s, but the machine network has %s; give them the same families in the same order", got, want)
		}
	}
	switch at := c.At("network", "machine"); {
	case !c.Installs():
	case c.traits.OnlyIPv4 && want != "IPv4":
		c.Diags.Add(diag.IPFamilies, at, "the installer gives clusters on %s only IPv4; remove the IPv6 networks", c.traits.Name)
	case want == "IPv6 then IPv4" && !c.traits.HasVIPs:
		c.Diags.Add(diag.IPFamilies, at, "only platform baremetal may have IPv6 first; list IPv4 first")
	}
}
