package aws

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The defaults of a machine's root disk.
const (
	DefaultDiskGiB  = 120
	DefaultDiskType = "gp3"
)

func (c cloud) Resolve() {
	for _, machines := range []*spec.InstallPool{&c.Spec.ControlPlane, &c.Spec.Workers} {
		machines.Architecture = c.Hardware(platform.AsPool(*machines)).Architecture
	}
	for _, pool := range c.Spec.AllPools {
		c.inherit(pool)
		// ROSA has defaults of its own.
		if !c.Spec.IsService() {
			resolveDisk(&pool.Disk)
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
	tags := map[string]string{}
	maps.Copy(tags, c.aws.Tags)
	maps.Copy(tags, pool.Tags)
	pool.Tags = tags
}

func resolveDisk(disk *spec.PoolDisk) {
	if disk.Size.IsZero() {
		disk.Size = *resource.NewQuantity(DefaultDiskGiB<<30, resource.BinarySI)
	}
	disk.Type = cmp.Or(disk.Type, DefaultDiskType)
	disk.Encrypted = cmp.Or(disk.Encrypted, new(true))
}
