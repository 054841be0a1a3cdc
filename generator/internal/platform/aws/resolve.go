package aws

import (
	"cmp"
	"maps"
	"slices"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// The defaults of a machine's root disk.
const (
	DefaultDiskGiB  = 120
	DefaultDiskType = "gp3"
)

func (c cloud) Resolve() {
	for _, pool := range c.Spec.AllPools {
		c.inherit(pool)
		// ROSA has defaults of its own.
		if !c.Spec.IsService() {
			pool.DefaultDisk(DefaultDiskGiB, DefaultDiskType)
			pool.Disk.Encrypted = cmp.Or(pool.Disk.Encrypted, new(true))
		}
	}
}

func (c cloud) inherit(pool *spec.Pool) {
	if pool.OS != spec.Windows {
		pool.AMI = cmp.Or(pool.AMI, c.aws.AMI)
	}
	if !pool.Has("subnets") {
		pool.Subnets = c.aws.Subnets
	}
	if !pool.Has("securityGroups") {
		pool.SecurityGroups = c.aws.SecurityGroups
	}
	pool.DefaultZones = c.aws.Zones
	if len(pool.Subnets.ByZone) > 0 && (pool.Has("subnets") || len(c.aws.Zones) == 0) {
		pool.DefaultZones = slices.Sorted(maps.Keys(pool.Subnets.ByZone))
	}
	pool.InstallerGroups = cmp.Or(pool.InstallerGroups, new(true))
	pool.InheritTags(c.aws.Tags)
}
