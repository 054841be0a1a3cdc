package aws

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func allROSAPools(c *spec.Cluster) (pools []rosaPool) {
	for _, pool := range c.Spec.AllPools {
		pools = append(pools, rosaPools(c, pool)...)
	}
	return pools
}

// rosaZones is how many zones a classic multi-AZ cluster has.
const rosaZones = 3

// rosaPool is one machine pool as ROSA sees it.
type rosaPool struct {
	*spec.Pool
	name string
	// zone and subnet are empty where the cluster decides.
	zone, subnet string
	fewest, most int
}

func isHosted(c *spec.Cluster) bool { return c.Spec.Distribution == spec.ROSAHCP }

// isMultiAZ reports whether one ROSA pool spreads the machines itself, which it can only do evenly over all three zones.
func isMultiAZ(c *spec.Cluster, pool *spec.Pool) bool {
	return !isHosted(c) && len(pool.Shares) >= rosaZones && len(pool.Zones.Replicas) == 0
}

func rosaPools(c *spec.Cluster, pool *spec.Pool) []rosaPool {
	aws := c.Spec.Platform.AWS
	name, _ := platform.PoolName(pool)
	if isMultiAZ(c, pool) {
		fewest, most := pool.Size()
		return []rosaPool{{Pool: pool, name: name, fewest: fewest, most: most}}
	}
	var pools []rosaPool
	for _, share := range pool.Shares {
		p := rosaPool{Pool: pool, name: name, zone: share.Zone, fewest: share.Min, most: share.Max}
		if len(pool.Shares) > 1 {
			p.name += "-" + strings.TrimPrefix(strings.TrimPrefix(share.Zone, aws.Region), "-")
		}
		if inZone := pool.Subnets.ByZone[share.Zone]; len(inZone) > 0 {
			p.subnet = inZone[0]
		} else if len(pool.Subnets.List) == 1 && len(pool.Shares) == 1 {
			p.subnet = pool.Subnets.List[0]
		}
		// A classic cluster in one zone refuses to be told it, and needs to be told a subnet only if that is not its own.
		if !isHosted(c) && len(aws.Zones) == 1 {
			if p.zone = ""; !pool.Has("subnets") && share.Zone == aws.Zones[0] {
				p.subnet = ""
			}
		}
		if pool.Autoscale == nil || share.Max > 0 {
			pools = append(pools, p)
		}
	}
	return pools
}

// autoRepair is on unless the spec says otherwise, as in ROSA itself.
func (p rosaPool) autoRepair() bool { return p.HealthCheck == nil || p.IsHealthChecked() }
