package aws

import (
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
)

type installChecker struct{ *platform.Checker }

func (cloud) CheckInstall(shared *platform.Checker) {
	c := installChecker{shared}
	c.Ignore(c.Node(), "on AWS, where the installer makes the machines; remove it", "hosts", "rendezvousIP")
	c.Ignore(c.At("network"), "on AWS, where the VPC provides it; remove it", "gateway", "dns", "ntp")
	c.CheckControlPlaneSize()
	for _, pool := range c.InstallPools() {
		c.checkInstanceType(pool)
	}
	c.checkVPC()
	aws := c.Platform.AWS
	for _, key := range slices.Sorted(maps.Keys(aws.Tags)) {
		if strings.EqualFold(key, "Name") || strings.HasPrefix(key, "kubernetes.io/cluster/") {
			c.Diags.Add(diag.InvalidValue, aws.At("tags", key), "the installer sets the tag %q itself, and refuses yours; remove it", key)
		}
	}
}

func (c installChecker) checkInstanceType(pool platform.InstallPool) {
	at, least := pool.At.At("instanceType"), platform.MinimumFor(pool.Role)
	switch size, isKnown := ec2.Lookup(pool.InstanceType); {
	case pool.InstanceType == "":
	case !isKnown:
		c.Diags.Add(diag.UnknownInstanceType, at, "virtwave cannot check the size of %q, a type that it does not know; check its spelling", pool.InstanceType)
	case size.VCPUs < least.CPUs || size.Memory < least.MemoryGiB<<30:
		c.Diags.Add(diag.UndersizedHost, at, "%s has %d vCPUs and %d GiB, and %s needs %d and %d; choose a larger type",
			pool.InstanceType, size.VCPUs, size.Memory>>30, least.Role, least.CPUs, least.MemoryGiB)
	}
}

func (c installChecker) checkVPC() {
	aws, listed := c.Platform.AWS, map[string]bool{}
	aws.At("subnets").Walk(func(n *document.Node) {
		switch {
		case n.Kind != document.String:
		case !strings.HasPrefix(n.Text, "subnet-"):
			c.Diags.Add(diag.InvalidValue, n, "%q is not a subnet's id; write one that starts with subnet-", n.Text)
		case listed[n.Text]:
			c.Diags.Add(diag.InvalidValue, n, "%s is listed twice, which the installer refuses; remove one", n.Text)
		default:
			listed[n.Text] = true
		}
	})
	hasPublicSubnet := slices.ContainsFunc(slices.Collect(maps.Values(aws.Subnets.ByZone)), func(ids document.OneOrMore) bool { return len(ids) > 1 })
	switch isInternal := c.Publish == "Internal"; {
	case isInternal && !aws.Has("subnets"):
		c.Diags.Add(diag.IncompleteVPC, c.At("publish"), "a private cluster can be reached only in an existing VPC; add platform.aws.subnets")
	case !isInternal && len(aws.Subnets.ByZone) > 0 && !hasPublicSubnet:
		c.Diags.Add(diag.IncompleteVPC, aws.At("subnets"), "the installer needs a public subnet in each zone too; write zone: [private, public], or publish: Internal")
	}
}
