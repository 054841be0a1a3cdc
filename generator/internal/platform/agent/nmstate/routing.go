package nmstate

import (
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

func (c *checker) checkRoute(route *document.Node) {
	at, over := route.At("destination"), route.At("next-hop-interface")
	destination, err := netip.ParsePrefix(at.Text)
	if address, notAlone := netip.ParseAddr(at.Text); notAlone == nil {
		destination, err = address.Prefix(address.BitLen())
	}
	gateway, _ := netip.ParseAddr(route.At("next-hop-address").Text)
	family, link := familyOf(destination.Addr()), c.find(over.Text)
	switch {
	case err != nil:
		c.refuse(at, "a route needs a subnet as its destination; write 0.0.0.0/0 or ::/0 for the default route")
	case route.At("route-type").Present() || over.Text == "lo" || slices.Contains(c.meant, over.Text):
	case destination.Addr().Is4() && destination.Addr().As4()[0] == 0 && destination.Bits() >= 8:
		c.refuse(at, "nothing can be routed to 0.0.0.0/8; write 0.0.0.0/0 for the default route")
	case over.Text == "":
		c.refuse(route, "nmstate does not work out a route's interface; add next-hop-interface")
	case link == nil:
		c.refuse(over, "there is no interface %s to route over; %s", over.Text, instead(over.Text, c.carriers(family)))
	case gateway.IsValid() && familyOf(gateway) != family:
		c.refuse(route.At("next-hop-address"), "the destination is %s and this is not; write both in one family", family)
	case !c.mayHave(link, family):
		c.refuse(over, "%s has %s off, so it cannot carry this route; name the interface that has the address", over.Text, family)
		c.missed = append(c.missed, family)
	}
}

// carriers names the links that have the family, or failing that, all.
func (c *checker) carriers(family string) (names []string) {
	for _, link := range c.links {
		if c.mayHave(link, family) {
			names = append(names, link.At("name").Text)
		}
	}
	if names == nil {
		return c.namesBut(nil)
	}
	return names
}

func (c *checker) checkResolver(servers []*document.Node) {
	for _, server := range servers {
		if _, err := netip.ParseAddr(server.Text); err != nil {
			c.refuse(server, "%q is not an IP address; give one name server an entry", server.Text)
		}
	}
	has := func(family string) bool {
		return slices.Contains(c.missed, family) ||
			slices.ContainsFunc(c.links, func(link *document.Node) bool { return c.mayHave(link, family) })
	}
	CheckNameServers(servers, has("ipv4"), has("ipv6"), c.diags)
}

// CheckNameServers checks the list of a host that has IPv4 or IPv6 turned on. NetworkManager keeps each family's servers
// with an interface of that family. Entries that are no address are the caller's to report.
func CheckNameServers(servers []*document.Node, hasIPv4, hasIPv6 bool, diags *diag.List) {
	var runs []string
	for _, server := range servers {
		address, err := netip.ParseAddr(server.Text)
		family := strings.Replace(familyOf(address), "ip", "IP", 1)
		switch {
		case err != nil:
		case address.Is4() && !hasIPv4 || address.Is6() && !hasIPv6:
			diags.Add(diag.InvalidNMState, server,
				"nmstate refuses an %s name server on a host without an %s address; remove it", family, family)
		case len(runs) == 2 && runs[0] == family:
			diags.Add(diag.InvalidNMState, server,
				"nmstate refuses name servers of alternating families; list the %s ones together", family)
			return
		case !slices.Contains(runs, family):
			runs = append(runs, family)
		}
	}
}
