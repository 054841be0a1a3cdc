package aws

import (
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkROSANetwork finds the zones, subnets and groups that ROSA cannot be told.
func (c rosa) checkROSANetwork(pool *spec.Pool) {
	for i, group := range pool.SecurityGroups {
		if !isID("sg-", group) {
			c.Diags.Add(diag.InvalidPool, c.pools().Inherited(pool, "securityGroups").Item(i),
				"ROSA finds a security group only by its id; write the sg-... of %q", group)
		}
	}
	for _, zone := range slices.Sorted(maps.Keys(pool.Subnets.ByZone)) {
		isUsed := slices.ContainsFunc(pool.Shares, func(share spec.Share) bool { return share.Zone == zone })
		if pool.Has("subnets") && !isUsed && ec2.InRegion(zone, c.aws.Region) {
			c.Diags.Add(diag.IgnoredField, pool.At("subnets", zone),
				"the pool has no machines in %s; add that to its zones, or remove this", zone)
		}
	}
	switch listed := len(pool.Subnets.List); {
	case pool.Has("subnets") && (listed > 1 || listed == 1 && len(pool.Shares) > 1):
		c.Diags.Add(diag.NoSubnet, pool.At("subnets"),
			"a ROSA pool takes one subnet, and this does not tell which is in which zone; write them by zone, as {%s: subnet-...}",
			c.someZone(pool))
	case isMultiAZ(c.Cluster, pool):
		c.checkSpread(pool)
	default:
		c.checkZonalPools(pool)
	}
}

func (c rosa) someZone(pool *spec.Pool) string {
	if zone := pool.Shares[0].Zone; zone != "" {
		return zone
	}
	return c.aws.Region + "a"
}

// checkSpread is for a multi-AZ pool, which always lands in the cluster's own three zones and subnets.
func (c rosa) checkSpread(pool *spec.Pool) {
	const advice = "write zones as zone: replicas, which makes one pool a zone"
	isElsewhere := func(share spec.Share) bool {
		return ec2.IsEdgeZone(share.Zone, c.aws.Region) || len(c.aws.Zones) > 0 && !slices.Contains(c.aws.Zones, share.Zone)
	}
	hasOwnSubnet := func(share spec.Share) bool {
		own, clusters := pool.Subnets.ByZone[share.Zone], c.aws.Subnets.ByZone[share.Zone]
		return len(own) > 0 && !slices.Contains(clusters, own[0]) && !slices.Contains(c.aws.Subnets.List, own[0])
	}
	switch {
	case slices.ContainsFunc(pool.Shares, hasOwnSubnet):
		c.Diags.Add(diag.ROSATools, pool.At("subnets"),
			"a pool over three zones gets the cluster's subnets, not these; %s, "+
				"or if they are the cluster's, move them to platform.aws", advice)
	// A zone without any subnet is reported as on AWS itself.
	case len(pool.Shares) > rosaZones || slices.ContainsFunc(pool.Shares, isElsewhere) && len(pool.Subnets.ByZone) > 0:
		c.Diags.Add(diag.ROSATools, c.pools().Inherited(pool, "zones"), "ROSA spreads a pool only over the cluster's own three zones; %s", advice)
	}
}

func (c rosa) checkZonalPools(pool *spec.Pool) {
	subnets := c.pools().Inherited(pool, "subnets")
	for _, p := range rosaPools(c.Cluster, pool) {
		if p.subnet != "" && !isID("subnet-", p.subnet) {
			c.Diags.Add(diag.InvalidPool, written(subnets, p.subnet),
				"ROSA finds a subnet only by its id; write the subnet-... of %q", p.subnet)
		}
	}
	for _, share := range pool.Shares {
		c.checkROSAZone(pool, share.Zone)
	}
}

func (c rosa) checkROSAZone(pool *spec.Pool, zone string) {
	hasSubnet := len(pool.Subnets.ByZone[zone]) > 0 || pool.Has("subnets") && len(pool.Subnets.List) == 1
	isEdge, isClusters := ec2.IsEdgeZone(zone, c.aws.Region), slices.Contains(c.aws.Zones, zone)
	switch {
	case isHosted(c.Cluster) || !ec2.InRegion(zone, c.aws.Region) || c.lacksSubnet(pool, zone):
	case !hasSubnet && (isEdge || len(c.aws.Zones) > 0 && !isClusters):
		c.Diags.Add(diag.NoSubnet, c.pools().Inherited(pool, "zones"),
			"ROSA reaches %s, which is not one of the cluster's zones, only through a subnet; "+
				"give the pool subnets: {%s: subnet-...}", zone, zone)
	case isEdge && pool.IsSpot():
		c.Diags.Add(diag.InvalidPool, pool.At("spot"), "ROSA has no spot instances in a local zone such as %s; remove spot", zone)
	}
}

// written finds a value among those below n.
func written(n *document.Node, text string) *document.Node {
	found := n
	n.Walk(func(below *document.Node) {
		if below.Text == text {
			found = below
		}
	})
	return found
}

// checkClusterZones is for a classic cluster whose zones the spec does not give. If it has one, ROSA refuses a pool that names
// a zone. If it has three, ROSA spreads a pool that names none, which must then come in threes.
func (c rosa) checkClusterZones() {
	if isHosted(c.Cluster) || len(c.aws.Zones) > 0 {
		return
	}
	var needOne, needThree []string
	for _, p := range allROSAPools(c.Cluster) {
		switch {
		case p.subnet != "":
		case p.zone != "":
			needThree = append(needThree, p.name)
		case len(p.Shares) == 1 && (p.fewest%rosaZones != 0 || p.most%rosaZones != 0):
			needOne = append(needOne, p.name)
		}
	}
	const advice = "add the cluster's zones, which `rosa describe cluster --output json` lists"
	switch at, one, three := c.aws.At("zones"), strings.Join(needOne, ", "), strings.Join(needThree, ", "); {
	case one != "" && three != "":
		c.Diags.Add(diag.ROSATools, at,
			"ROSA would refuse the size of the pool %s if the cluster has three zones, and the zone of %s if it has one; %s",
			one, three, advice)
	case one != "":
		c.Diags.Add(diag.AWSAssumption, at, "ROSA takes the size of the pool %s only if the cluster has one zone; %s", one, advice)
	case three != "":
		c.Diags.Add(diag.AWSAssumption, at, "ROSA takes the zone of the pool %s only if the cluster has three; %s", three, advice)
	}
}
