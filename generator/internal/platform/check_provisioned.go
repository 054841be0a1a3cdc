package platform

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The checks here are for the platforms whose machines the installer makes itself.

// CheckProvisioned checks what holds on all of them. name is the platform's in messages, and network what gives it addresses.
func (c *Checker) CheckProvisioned(name, network string, capabilities ...string) {
	c.Ignore(c.Node(), "on "+name+", where the installer makes the machines; remove it", "hosts", "rendezvousIP")
	c.Ignore(c.At("network"), "on "+name+", where "+network+" provides it; remove it", "gateway", "dns", "ntp")
	c.CheckControlPlaneSize()
	c.CheckCapabilities(append(capabilities, "CloudCredential", "CloudControllerManager")...)
	c.Refuse("on "+name, c.Config.At("arbiter"), c.Config.At("controlPlane", "fencing"))
}

// RefuseMTU is for all of them but AWS.
func (c *Checker) RefuseMTU() {
	if mtu := c.Config.At("networking", "clusterNetworkMTU"); mtu.Int() != 0 {
		c.Refuse("outside AWS", mtu)
	}
}

// NeedLetterFirst is for a cloud that starts the names of its resources with the cluster's.
func (c *Checker) NeedLetterFirst(cloud string) {
	if name := c.Config.At("metadata", "name"); name.Text() != "" && name.Text()[0] <= '9' {
		c.Diags.Add(diag.InvalidName, name.Or(c.Cluster.At("metadata", "name")),
			"on %s a cluster's name must start with a letter; rename it", cloud)
	}
}

// Machines is a platform's settings for the control plane or the workers, as install-config has them.
type Machines struct {
	InstallPool
	own, defaults Setting
}

// MachinesOn returns those of the control plane, and those of the workers if there are any. key is the platform's.
func (c *Checker) MachinesOn(key string) (all []Machines) {
	for _, pool := range c.InstallPools() {
		if *pool.Replicas > 0 {
			all = append(all, Machines{pool, c.PoolSettings(pool.Role).At("platform", key), c.Config.At("platform", key, "defaultMachinePlatform")})
		}
	}
	return all
}

// Setting returns the pool's own, or else that of defaultMachinePlatform.
func (m Machines) Setting(keys ...string) Setting {
	if own := m.own.At(keys...); own.Present() || !m.defaults.At(keys...).Present() {
		return own
	}
	return m.defaults.At(keys...)
}

// TypeAt locates their instance type.
func (m Machines) TypeAt() *document.Node { return m.Setting("type").Or(m.At.At("instanceType")) }

// CheckType checks the size and architecture of the machines' instance type, as far as they are known.
// slackMiB is how much less memory than the minimum the installer lets each vCPU of it have.
func (c *Checker) CheckType(m Machines, hardware Hardware, slackMiB int64) {
	name, least := m.Setting("type"), MinimumFor(m.Role)
	leastMiB := least.MemoryGiB<<10 - least.CPUs*slackMiB
	switch {
	case hardware.CPUs > 0 && hardware.CPUs < least.CPUs || hardware.Memory > 0 && hardware.Memory < leastMiB<<20:
		c.Diags.Add(diag.UndersizedHost, m.TypeAt(), "%s is too small for %s, which needs %d vCPUs and %g GiB; choose a larger type",
			name.Text(), least.Role, least.CPUs, float64(leastMiB)/1024)
	// The spec's own types are held to its architecture on every platform.
	case name.IsPatched() && hardware.Architecture != "" && hardware.Architecture != m.Architecture:
		c.Diags.Add(diag.ArchitectureMismatch, name, "%s is %s, but the machines are %s; choose another type, or set architecture",
			name.Text(), hardware.Architecture, m.Architecture)
	}
}

// Field is a setting of the platform's section, with the field of its entry in the spec that gives it.
type Field struct {
	Setting
	InSpec *document.Node
}

// At returns the line to edit.
func (f Field) At() *document.Node { return f.Or(f.InSpec) }

// IsMissing is false for a value that could not be read.
func (f Field) IsMissing() bool { return f.Text() == "" && !f.IsMisread() }

// FieldsOn returns the way to a platform's fields, by their names in install-config and in the spec.
func (c *Checker) FieldsOn(key string) func(inConfig, inSpec string) Field {
	return func(inConfig, inSpec string) Field {
		return Field{c.Config.At("platform", key, inConfig), c.At("platform", key, inSpec)}
	}
}

// CheckPreviewField is CheckPreview for a setting that the spec has a field for.
func (c *Checker) CheckPreviewField(field Field, last int) {
	c.checkPreview(field.Setting, field.At(), last)
}

// NeedTogether reports the fields of an existing network that are missing beside the others.
func (c *Checker) NeedTogether(fields ...Field) {
	given := slices.IndexFunc(fields, func(f Field) bool { return !f.IsMissing() })
	for _, field := range fields {
		if given >= 0 && field.IsMissing() {
			c.Diags.Add(diag.InvalidCloudInstall, cmp.Or(fields[given].Or(nil), field.At()),
				"the installer takes an existing network only with all its parts; add %s", field.InSpec.Key)
		}
	}
}

// PatchesMachineSets reports whether a patch may make the pools follow what another does to install-config.
func (c *Checker) PatchesMachineSets() bool {
	return slices.ContainsFunc(c.Patches, func(patch spec.Patch) bool { return kube.ValueOf(patch.Target).Kind == kube.MachineSet.Kind })
}

// CheckPoolsFollow reports each field that a patch gives the installer, while the pools still go by the spec.
func (c *Checker) CheckPoolsFollow(fields ...Field) {
	if len(c.AllPools) == 0 || c.PatchesMachineSets() {
		return
	}
	for _, field := range fields {
		if field.IsPatched() && field.Text() != "" && field.Text() != field.InSpec.Text {
			c.Diags.Add(diag.PatchBypassesSpec, field.Setting, "the pools' MachineSets do not follow this; set platform.%s.%s instead",
				field.InSpec.Parent().Key, field.InSpec.Key)
		}
	}
}
