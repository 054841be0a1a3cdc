package valid

import (
	"net/netip"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Claims records who holds each thing that only one may hold in a run, such as a MAC address.
type Claims map[claimKey]claim

type claimKey struct{ scope, thing string }

type claim struct {
	holder string
	at     diag.Locator
	// neighbours all hold a MAC that need be unique only on its subnet.
	neighbours []Neighbour
}

// Take reports a thing that is already held within the scope. thing reads like "the MAC address 02:...".
func (c Claims) Take(diags *diag.List, rule *diag.Rule, at diag.Locator, scope, thing, holder string) {
	key := claimKey{scope, thing}
	if first, taken := c[key]; taken {
		diags.Add(rule, at, "%s has %s, and so has %s (%s); give each its own", holder, thing, first.holder, first.at.Location())
		return
	}
	c[key] = claim{holder: holder, at: at}
}

// TakenAt returns where a thing was claimed, or nil.
func (c Claims) TakenAt(scope, thing string) diag.Locator { return c[claimKey{scope, thing}].at }

// TakeMAC claims an address that MAC has normalised.
func (c Claims) TakeMAC(diags *diag.List, at diag.Locator, mac, holder string) {
	if mac != "" {
		c.Take(diags, diag.DuplicateMAC, at, "", "the MAC address "+mac, holder)
	}
}

// Neighbour is a NIC with a static address.
type Neighbour struct {
	Cluster string
	Address netip.Prefix
	At      diag.Locator
}

// TakeOnSubnet claims a MAC, and returns a NIC of another cluster that has it in the same subnet, or nil.
func (c Claims) TakeOnSubnet(mac string, nic Neighbour) *Neighbour {
	key := claimKey{"subnets", mac}
	earlier := c[key].neighbours
	c[key] = claim{neighbours: append(earlier, nic)}
	for i, other := range earlier {
		if other.Cluster != nic.Cluster && other.Address.Overlaps(nic.Address) {
			return &earlier[i]
		}
	}
	return nil
}
