package platform

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Minimum is the least that the installer takes for a role.
type Minimum struct {
	// Role is as a message says it, such as "a worker".
	Role            string
	CPUs, MemoryGiB int64
}

// MinimumDiskGB holds for every role.
const MinimumDiskGB = 100

// MinimumFor takes spec.Master or spec.Worker.
func MinimumFor(role string) Minimum {
	if role == spec.Worker {
		return Minimum{"a worker", 2, 8}
	}
	return Minimum{"a control-plane node", 4, 16}
}

// InstallPool is controlPlane or workers.
type InstallPool struct {
	spec.InstallPool
	Role string
	At   *document.Node
}

// InstallPools returns the control plane and then the workers.
func (c *Checker) InstallPools() []InstallPool {
	return []InstallPool{{c.ControlPlane, spec.Master, c.At("controlPlane")}, {c.Workers, spec.Worker, c.At("workers")}}
}

// ReplicasAt takes controlPlane or workers. It blames the hosts for a number that they imply.
func (c *Checker) ReplicasAt(pool string) *document.Node {
	role := spec.Worker
	if pool == "controlPlane" {
		role = spec.Master
	}
	if at := c.PoolSettings(role).At("replicas").Or(c.At(pool, "replicas")); at.Present() || !c.Has("hosts") {
		return at
	}
	return c.At("hosts")
}

// CheckControlPlaneSize reports whether the installer takes it.
func (c *Checker) CheckControlPlaneSize() bool {
	switch masters, at := *c.ControlPlane.Replicas, c.ReplicasAt("controlPlane"); {
	case masters < 1 || masters == 2 || masters > 5:
		c.Diags.Add(diag.InvalidTopology, at, "the control plane would have %d nodes; give it 1, or 3 to 5", masters)
		return false
	case masters > 3 && !c.Release.AtLeast(4, 18):
		c.Diags.Add(diag.UnusualTopology, at, "an installer before 4.18 may refuse a control plane of %d nodes; give it 3", masters)
	}
	return true
}
