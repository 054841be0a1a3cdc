package agent

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
)

// checkRanges holds ranges that suit the installer to the agent's narrower rules.
func (c *checker) checkRanges() {
	if len(c.Ranges.Machine) == 0 {
		return
	}
	c.checkFamilyOrder()
	isDualStack := !slices.Contains([]string{"IPv4", "IPv6"}, platform.Families(c.Ranges.Machine))
	if extra, found := secondOfFamily(c.Ranges.Machine); found && (isDualStack || !c.mayUseOwnBalancer()) {
		c.Diags.Add(c.UpTo(21, diag.AgentRefuses), extra.At,
			"the agent, at least up to 4.21, takes one machine network of each IP family; "+
				"keep the control plane's, and add the hosts of others after the install")
	}
	if extra, found := secondOfFamily(c.Ranges.Pods); found && isDualStack {
		c.Diags.Add(c.UpTo(21, diag.AgentRefuses), extra.At,
			"in a dual-stack cluster the agent, at least up to 4.21, takes one pod network of each IP family; keep a wide one")
	}
	c.checkRangeSizes()
}

func secondOfFamily(ranges []platform.Range) (platform.Range, bool) {
	for i, r := range ranges {
		if slices.ContainsFunc(ranges[:i], func(earlier platform.Range) bool { return earlier.Addr().Is4() == r.Addr().Is4() }) {
			return r, true
		}
	}
	return platform.Range{}, false
}

func (c *checker) checkFamilyOrder() {
	switch at := c.MachineNetworkAt(); {
	case platform.Families(c.Ranges.Machine) != platform.IPv6First:
	case c.Before(21):
		c.Diags.Add(diag.IPFamilies, at, "up to 4.20 an agent install cannot have IPv6 first; list IPv4 first")
	case c.Before(23) && c.isOn("none", "external"):
		c.Diags.Add(diag.DependsOnRelease, at, "without VIPs, the installers of 4.21 and 4.22 may refuse IPv6 first; list IPv4 first")
	}
}

func (c *checker) checkRangeSizes() {
	// The agent leaves a cluster of several nodes room for four, and wants 16 addresses for them; a single node does with 2.
	nodes, hostBits := max(c.Nodes(), 4), 4
	if c.Nodes() == 1 {
		nodes, hostBits = 1, 1
	}
	for _, r := range c.Ranges.Pods {
		if r.HostPrefix != 0 && c.UsesOVN() && r.Shares() < nodes {
			c.Diags.Add(diag.NetworkSize, r.At,
				"an agent install wants room for %d nodes in every pod network, and %s has it for %d; widen it",
				nodes, r, r.Shares())
		}
	}
	checkWidth := func(ranges []platform.Range, bits int) {
		for _, r := range ranges {
			if narrowest := r.Addr().BitLen() - bits; r.Bits() > narrowest {
				c.Diags.Add(diag.DependsOnRelease, r.At,
					"the agent of 4.12 and later may refuse %s as too small; widen it to a /%d", r, narrowest)
			}
		}
	}
	checkWidth(c.Ranges.Machine, hostBits)
	checkWidth(c.Ranges.Services, 7)
}
