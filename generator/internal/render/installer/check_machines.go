package installer

import (
	"cmp"
	"fmt"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c *checker) checkArchitecture() {
	for _, pool := range c.InstallPools() {
		at := c.PoolSettings(pool.Role).At("architecture").Or(nil)
		if arch := pool.Architecture; arch != "amd64" && arch != "arm64" && c.traits.OnlyAMD64AndARM64 {
			c.Diags.Add(diag.InvalidPlatform, cmp.Or(at, c.At("architecture")),
				"%s is installed only with platform none; write that, or amd64 or arm64", arch)
			return
		}
		actual := c.on.Hardware(platform.AsPool(pool.InstallPool)).Architecture
		for _, field := range platforms.ForeignPoolFields(c.Cluster) {
			c.Ignore(pool.At, "outside "+strings.Join(platforms.KeysWithPoolField(field), " or ")+"; remove it", field)
		}
		if actual != "" && actual != pool.Architecture {
			c.Diags.Add(diag.ArchitectureMismatch, cmp.Or(at, pool.At.At("instanceType")),
				"%s is %s, but architecture is %s; choose another type, or remove architecture",
				pool.InstanceType, actual, pool.Architecture)
		}
	}
	if c.Installs() && c.Workers.Architecture != c.ControlPlane.Architecture {
		c.checkMixedArchitectures()
	}
}

func (c *checker) checkMixedArchitectures() {
	workers, masters := c.PoolSettings(spec.Worker).At("architecture"), c.PoolSettings(spec.Master).At("architecture")
	if c.Config.Present() && (!workers.Present() || !masters.Present()) {
		return // The installer's own architecture decides.
	}
	at := workers.Or(masters.Or(c.At("workers", "instanceType")))
	mixed := fmt.Sprintf("%s is %s and the control plane is %s",
		cmp.Or(c.Workers.InstanceType, "each worker"), c.Workers.Architecture, c.ControlPlane.Architecture)
	switch {
	case c.traits.OneArchitecture:
		c.Diags.Add(diag.ArchitectureMismatch, at,
			"%s, but one image boots them all; set architecture, and add the others afterwards", mixed)
	case c.Release.AtLeast(4, 17):
		c.Diags.Add(diag.MixedArchitecture, at, "%s; use the multi-architecture installer, or types of one architecture", mixed)
	default:
		c.Diags.Add(diag.ArchitectureMismatch, at,
			"%s, which an installer before 4.17 refuses; choose types of one architecture", mixed)
	}
}
