package agent

import (
	"net/netip"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (c *checker) checkEndpoints() {
	endpoints := endpointsOf(c.ClusterSpec)
	at, masters := c.At("platform", endpoints.key), *c.ControlPlane.Replicas
	for i, text := range endpoints.loadBalancer {
		valid.IP(c.Diags, at.At("loadBalancer").Item(i), text)
	}
	switch {
	case masters == 1 || c.isInCloud():
	case c.isOn("baremetal"):
		if endpoints.hasVIPs {
			c.Ignore(at, "beside VIPs; remove one or the other", "loadBalancer")
		}
		c.checkVIPs(c.readVIPs("apiVIP", endpoints.apiVIPs, at), c.readVIPs("ingressVIP", endpoints.ingressVIPs, at))
	case !endpoints.hasVIPs && !at.At("loadBalancer").Present() && masters > 2:
		vips := "use platform baremetal"
		if c.Platform.Libvirt != nil {
			vips = "set apiVIPs and ingressVIPs"
		}
		c.Diags.Add(diag.NoLoadBalancer, at,
			"nothing spreads requests over the nodes, so DNS lists them all, even one that is down; add loadBalancer, or %s", vips)
	}
}

// vips are the addresses of the API or the router, and where they are written.
type vips struct {
	addresses []string
	at        *document.Node
}

// readVIPs takes the field's older name, which is for one address, and what the spec gives under its entry of platform.
func (c *checker) readVIPs(singular string, inSpec []string, entry *document.Node) vips {
	own := c.Config.At("platform", "baremetal")
	list, lone := own.At(singular+"s"), own.At(singular)
	addresses := list.Texts()
	switch {
	case lone.Text() != "" && len(addresses) == 0:
		return vips{[]string{lone.Text()}, lone.Or(entry)}
	case lone.Text() != "" && !slices.Contains(addresses, lone.Text()):
		c.Diags.Add(diag.InstallerRefuses, lone, "%s is the older name of %ss, and differs from it; remove it", singular, singular)
	}
	if !list.IsPatched() {
		return vips{inSpec, entry.At(singular + "s")}
	}
	isPair := len(addresses) == 2 && platform.IsIPv6(addresses[0]) != platform.IsIPv6(addresses[1])
	if isPair && !slices.Equal(addresses, platform.PrimaryFirst(addresses, c.Network)) {
		c.Diags.Add(diag.IPFamilies, list, "the first VIP must be in the family of the first machine network; swap them")
	}
	return vips{addresses, list.Or(entry)}
}

func (c *checker) checkVIPs(api, router vips) {
	found := c.Diags.Len()
	c.CheckVIPs(api.addresses, api.at, "the API")
	if c.asksForOwnBalancer() {
		c.checkOwnBalancer(api, router)
	} else {
		c.CheckVIPs(router.addresses, router.at, "the router")
	}
	if fewer := router; c.usesAgent && c.Diags.Len() == found && len(api.addresses) != len(router.addresses) {
		if len(api.addresses) < len(router.addresses) {
			fewer = api
		}
		c.Diags.Add(diag.AgentRefuses, fewer.at,
			"the agent wants as many VIPs for the API as for the router; add one of the other IP family")
	}
}

func (c *checker) balancerType() platform.Setting {
	return c.Config.At("platform", "baremetal", "loadBalancer", "type")
}

func (c *checker) asksForOwnBalancer() bool { return c.balancerType().Text() == "UserManaged" }

// mayUseOwnBalancer is false for the installers that are known to accept loadBalancer and not to tell the agent.
// It is passed on after 4.22, and may be in late patch releases of 4.21 and 4.22.
func (c *checker) mayUseOwnBalancer() bool { return c.asksForOwnBalancer() && !c.Before(21) }

// checkOwnBalancer lets the router share the API's addresses, as far as the release does.
func (c *checker) checkOwnBalancer(api, router vips) {
	isShared := slices.ContainsFunc(platform.ParseAddresses(router.addresses...), func(address netip.Addr) bool {
		return slices.Contains(platform.ParseAddresses(api.addresses...), address)
	})
	apart := *c.Checker
	apart.Claims = valid.Claims{}
	apart.CheckVIPs(router.addresses, router.at, "the router")
	const instead = "write platform: {none: {loadBalancer: ADDRESS}}"
	switch {
	case !c.usesAgent || !c.Before(23):
	case c.mayUseOwnBalancer():
		c.Diags.Add(diag.DependsOnRelease, c.balancerType(),
			"installers after 4.22 pass loadBalancer to the agent, but those of 4.21 and 4.22 "+
				"may not, and the cluster then claims the VIPs itself, which must differ; to be sure, %s", instead)
	case isShared:
		c.Diags.Add(diag.DuplicateIP, router.at, "the installer of %s does not pass loadBalancer to the agent, which then refuses "+
			"one address for both the API and the router; %s", c.Release, instead)
	default:
		c.Diags.Add(diag.IgnoredField, c.balancerType(), "the installer of %s does not pass loadBalancer to the agent, "+
			"so the cluster would claim your balancer's addresses itself; %s", c.Release, instead)
	}
}

// checkProvisioning checks the network that bare-metal hosts boot from later, which counts only with a host's BMC.
func (c *checker) checkProvisioning() {
	own := c.Config.At("platform", "baremetal")
	for _, key := range []string{"bootstrapProvisioningIP", "clusterProvisioningIP"} {
		if address := own.At(key); address.Text() != "" {
			valid.IP(c.Diags, address, address.Text())
		}
	}
	cidr := own.At("provisioningNetworkCIDR")
	if !cidr.Present() {
		return
	}
	hasBMC := slices.ContainsFunc(own.At("hosts").Texts("bmc", "address"), func(address string) bool { return address != "" })
	subnet, err := netip.ParsePrefix(cidr.Text())
	overlaps := func(machine platform.Range) bool { return machine.Overlaps(subnet) }
	if err != nil {
		c.Diags.Add(diag.InvalidAddress, cidr, "%q is not a network's CIDR; write one such as 172.22.0.0/24", cidr.Text())
	} else if hasBMC && own.At("provisioningNetwork").Text() != "Disabled" && slices.ContainsFunc(c.Ranges.Machine, overlaps) {
		c.Diags.Add(diag.NetworkOverlap, cidr, "this overlaps the machine network; move it, or add provisioningNetwork: Disabled")
	}
}
