package aws

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkPool checks what holds for MachineSets and ROSA alike.
func (c cloud) checkPool(pool *spec.Pool) {
	c.checkInstanceType(pool)
	c.checkZones(pool.At("zones"))
	c.checkSubnetZones(pool.At("subnets"))
	c.checkTags(pool.At("tags"))
	for _, share := range pool.Shares {
		if c.lacksSubnet(pool, share.Zone) {
			c.Diags.Add(diag.NoSubnet, pool.At("zones"), "the cluster has no subnet in %s, which is not among platform.aws.zones; write one of %s, or give the pool subnets",
				share.Zone, strings.Join(c.aws.Zones, ", "))
		}
	}
	c.pools().CheckSpotPrice(pool)
}

// lacksSubnet reports whether the zone is outside the cluster's, for a pool that is given no subnets.
func (c cloud) lacksSubnet(pool *spec.Pool, zone string) bool {
	known := len(c.aws.Zones) == 0 || slices.Contains(c.aws.Zones, zone) || len(pool.Subnets.ByZone) > 0 || pool.Has("subnets")
	return !known && ec2.InRegion(zone, c.aws.Region)
}

func (c cloud) checkInstanceType(pool *spec.Pool) {
	at := pool.At("instanceType")
	if _, known := ec2.Lookup(pool.InstanceType); c.pools().NeedInstanceType(pool, "m6i.xlarge") && !known {
		advice := "check its spelling"
		if nearest := diag.Nearest(pool.InstanceType, ec2.Types()); nearest != "" {
			advice = "did you mean " + nearest + "?"
		}
		c.Diags.Add(diag.UnknownInstanceType, at, "%q is not an instance type that virtwave knows, so its size is not checked; %s", pool.InstanceType, advice)
	}
}
