package installer

import (
	"fmt"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
)

func (c *checker) checkArchitecture() {
	if arch := c.Architecture; arch != "amd64" && arch != "arm64" && c.traits.OnlyAMD64AndARM64 {
		c.Diags.Add(diag.InvalidPlatform, c.At("architecture"), "%s is installed only with platform none; write that, or amd64 or arm64", arch)
		return
	}
	for _, pool := range c.InstallPools() {
		actual := c.on.Hardware(platform.AsPool(pool.InstallPool)).Architecture
		if c.traits.IgnoresInstanceType {
			c.Ignore(pool.At, "outside AWS; remove it", "instanceType")
		} else if actual != "" && actual != pool.Architecture {
			c.Diags.Add(diag.ArchitectureMismatch, pool.At.At("instanceType"), "%s is %s, but architecture is %s; choose another type, or remove architecture",
				pool.InstanceType, actual, pool.Architecture)
		}
	}
	if !c.Installs() || c.Workers.Architecture == c.ControlPlane.Architecture {
		return
	}
	at := c.At("workers", "instanceType")
	mixed := fmt.Sprintf("%s is %s and the control plane is %s", c.Workers.InstanceType, c.Workers.Architecture, c.ControlPlane.Architecture)
	if c.Release.AtLeast(4, 17) {
		c.Diags.Add(diag.MixedArchitecture, at, "%s; use the multi-architecture installer, or types of one architecture", mixed)
	} else {
		c.Diags.Add(diag.ArchitectureMismatch, at, "%s, which an installer before 4.17 refuses; choose types of one architecture", mixed)
	}
}
