package aws

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Check takes in the pools, since the installer's folder holds them.
func (c rosa) Check() {
	c.cloud.Check()
	for _, pool := range c.Spec.AllPools {
		c.checkPool(pool)
		c.checkROSAPool(pool)
		c.checkROSASize(pool)
		c.checkROSANetwork(pool)
	}
	c.checkClusterZones()
	c.checkROSANames()
}

func (c rosa) CheckOperator(key string, settings *spec.Operator) {
	c.cloud.CheckOperator(key, settings)
	if key == spec.OperatorODF {
		c.Diags.Add(diag.ODFOnROSA, settings, "Red Hat does not support ODF on every kind and version of ROSA; confirm yours and add %s to silence, or use efs", diag.ODFOnROSA.ID)
	}
}

// rosaLimits differ between classic and hosted clusters.
type rosaLimits struct {
	nameLength, machines      int
	leastDiskGiB, mostDiskGiB int64
	// ownPools are the names that ROSA gives the pools that it creates.
	ownPools []string
}

func (c rosa) rosaLimits() rosaLimits {
	if isHosted(c.Cluster) {
		return rosaLimits{15, 500, 75, 16 << 10, []string{"workers", "workers-0", "workers-1", "workers-2"}}
	}
	classic := rosaLimits{30, 249, 128, 16 << 10, []string{"worker", "default", "infra", "master"}}
	if release := c.Spec.Release; release.Major > 0 && !release.AtLeast(4, 14) {
		classic.machines, classic.mostDiskGiB = 180, 1<<10
	}
	return classic
}

func (c rosa) checkROSANames() {
	limits, owners := c.rosaLimits(), map[string]*spec.Pool{}
	for _, pool := range c.Spec.AllPools {
		_, at := platform.PoolName(pool)
		for _, p := range rosaPools(c.Cluster, pool) {
			owner := owners[p.name]
			owners[p.name] = pool
			switch {
			case len(p.name) > limits.nameLength || len(validation.IsDNS1035Label(p.name)) > 0:
				c.Diags.Add(diag.InvalidName, at, "ROSA would refuse the pool name %q; use up to %d lower-case letters, digits and dashes, starting with a letter", p.name, limits.nameLength)
			case slices.Contains(limits.ownPools, p.name):
				c.Diags.Add(diag.InstallerPoolName, at, "ROSA has its own pool %q, which this one would take over; choose another name", p.name)
			case owner != nil && owner != pool:
				c.Diags.Add(diag.InvalidPool, at, "the pool %s also comes out as %q; rename one", owner.Key, p.name)
			default:
				continue
			}
			break
		}
	}
}

func (c rosa) checkROSAPool(pool *spec.Pool) {
	if pool.OS == spec.Windows {
		c.Diags.Add(diag.InvalidPool, pool.At("os"), "ROSA has no Windows nodes; run Windows as VMs on a metal pool")
	}
	if isHosted(c.Cluster) && pool.IsSpot() {
		c.Diags.Add(diag.ROSATools, pool.At("spot"), "with a hosted control plane only a recent rosa command asks for spot instances, and the Terraform does not; use the script, or remove spot")
	}
	for _, key := range slices.Sorted(maps.Keys(pool.Tags)) {
		if value := pool.Tags[key]; value == "" || strings.ContainsFunc(key+value, isNotInROSATag) {
			c.Diags.Add(diag.ROSATools, c.pools().Inherited(pool, "tags", key), "the rosa command would refuse or misread this tag; give it a value, and use only letters, digits and _.:/=+-@")
		}
	}
	ignored := []*document.Node{
		pool.At("ami"), pool.At("iamProfile"), pool.At("installerGroups"),
		pool.At("disk", "type"), pool.At("disk", "iops"), pool.At("disk", "encrypted"), pool.At("disk", "kmsKey"),
	}
	if isHosted(c.Cluster) {
		ignored = append(ignored, pool.At("healthCheck", "nodeStartupTimeout"), pool.At("healthCheck", "maxUnhealthy"))
	} else {
		ignored = append(ignored, pool.At("healthCheck"))
	}
	for _, field := range ignored {
		if field.Present() {
			c.Diags.Add(diag.IgnoredField, field, "ROSA decides %s itself; remove it", field.Key)
		}
	}
}

func isNotInROSATag(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("_.:/=+-@", r)
}

func (c rosa) checkROSASize(pool *spec.Pool) {
	limits := c.rosaLimits()
	if size := pool.Disk.GiB(); !pool.Disk.Size.IsZero() && size < limits.leastDiskGiB {
		c.Diags.Add(diag.InvalidPool, pool.At("disk"), "ROSA's root volumes have at least %dGi; write that or more", limits.leastDiskGiB)
	} else if size > limits.mostDiskGiB {
		c.Diags.Add(diag.ROSALimit, pool.At("disk"), "ROSA's root volumes have at most %dTi; write that or less", limits.mostDiskGiB>>10)
	}
	countAt := pool.At("replicas")
	if !countAt.Present() {
		countAt = pool.At("zones")
	}
	mostAt := countAt
	if pool.Autoscale != nil {
		mostAt = pool.At("autoscale", "max")
	}
	switch _, most := pool.Size(); {
	case most > spec.MaxMachines: // Reported as on any platform.
	case most > limits.machines:
		c.Diags.Add(diag.ROSALimit, mostAt,
			"this ROSA cluster can have %d workers, and the pool asks for %d; lower it", limits.machines, most)
	case isMultiAZ(c.Cluster, pool):
		c.checkThrees(pool)
	}
	if slices.ContainsFunc(pool.Shares, func(share spec.Share) bool { return share.Min < share.Replicas && share.Replicas <= share.Max }) {
		c.Diags.Add(diag.IgnoredField, countAt, "ROSA starts an autoscaled pool at its min; raise that, or remove this count")
	}
}

func (c rosa) checkThrees(pool *spec.Pool) {
	check := func(at *document.Node, machines int) {
		if machines > 0 && machines%rosaZones != 0 {
			c.Diags.Add(diag.ROSAReplicas, at, "a ROSA pool over three zones needs a multiple of 3, not %d; write %d, or keep it to one zone with zones: [%s]",
				machines, machines/rosaZones*rosaZones+rosaZones, pool.Shares[0].Zone)
		}
	}
	if pool.Autoscale != nil {
		check(pool.At("autoscale", "min"), pool.Autoscale.Min)
		check(pool.At("autoscale", "max"), pool.Autoscale.Max)
	} else if pool.Replicas != nil {
		check(pool.At("replicas"), *pool.Replicas)
	}
}
