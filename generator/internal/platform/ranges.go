package platform

import (
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Range is one CIDR of a cluster.
type Range struct {
	netip.Prefix
	// Use is its field under network.
	Use string
	At  *document.Node
	// HostPrefix is each node's share of a pod network, or 0 where the network plugin decides.
	HostPrefix   int
	HostPrefixAt *document.Node
}

func (r Range) String() string {
	if !r.At.Present() {
		return "the default " + r.Use + " network " + r.Prefix.String()
	}
	return "the " + r.Use + " network " + r.Prefix.String()
}

// Shares counts the nodes that a pod network has room for, up to about a million.
func (r Range) Shares() int { return 1 << min(max(r.HostPrefix-r.Bits(), 0), 20) }

// Ranges are a cluster's networks after patches.
type Ranges struct{ Machine, Pods, Services []Range }

// IPv6First is what Families gives for a dual-stack cluster whose primary family is IPv6.
const IPv6First = "IPv6 then IPv4"

// Families gives IPv4, IPv6, or both in the order of their first ranges.
func Families(ranges []Range) string {
	var names []string
	for _, r := range ranges {
		if !slices.Contains(names, Family(r.Addr())) {
			names = append(names, Family(r.Addr()))
		}
	}
	return strings.Join(names, " then ")
}
