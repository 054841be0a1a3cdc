package aws

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
)

// The MTUs that the installer takes for pods. The upper one is a VPC's 9001, less OVN's headers.
const minPodMTU, maxPodMTU = 1000, 8901

// checkSettings checks the fields of install-config that any platform has, but whose limits differ on AWS.
func checkSettings(c *platform.Checker) {
	switch mtu := c.Config.At("networking", "clusterNetworkMTU"); {
	case mtu.Int() == 0:
	case !c.UsesOVN():
		c.Refuse("without "+platform.OVN, mtu)
	case mtu.Int() < minPodMTU || mtu.Int() > maxPodMTU:
		c.Diags.Add(diag.InstallerRefuses, mtu, "pods cannot have this MTU in a VPC; write %d to %d", minPodMTU, maxPodMTU)
	}
	own := c.Config.At("platform", "aws")
	if dns := own.At("userProvisionedDNS"); dns.Text() == "Enabled" {
		c.CheckPreview(dns, 21)
	}
	if family := own.At("ipFamily"); c.AsksForDualStack() {
		c.CheckPreview(family, 21)
	}
	for _, pool := range c.Config.At("compute").Items() {
		c.CheckPreview(pool.At("platform", "aws", "hostPlacement"), 21)
	}
}
