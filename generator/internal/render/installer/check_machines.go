package installer

import (
	"fmt"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// minimum is the least that the installer takes for a role.
type minimum struct {
	role      string
	cpus      int64
	memoryGiB int64
}

const minimumDiskGB = 100

func (c *checker) minimumFor(role string) minimum {
	switch {
	case role == spec.Worker:
		return minimum{"a worker", 2, 8}
	case c.Platform.UsesAgent() && *c.ControlPlane.Replicas == 1 && !c.Release.AtLeast(4, 22):
		return minimum{"a single node", 8, 16}
	}
	return minimum{"a control-plane node", 4, 16}
}

// installPool is controlPlane or workers.
type installPool struct {
	spec.InstallPool
	role string
	at   *document.Node
}

func (c *checker) installPools() []installPool {
	return []installPool{{c.ControlPlane, spec.Master, c.At("controlPlane")}, {c.Workers, spec.Worker, c.At("workers")}}
}

func (c *checker) checkArchitecture() {
	if arch := c.Architecture; arch != "amd64" && arch != "arm64" && (c.Platform.AWS != nil || frontOf(c.ClusterSpec).hasVIPs) {
		c.diags.Add(diag.InvalidPlatform, c.At("architecture"), "%s is installed only with platform none; write that, or amd64 or arm64", arch)
		return
	}
	for _, pool := range c.installPools() {
		if c.Platform.UsesAgent() {
			c.ignore(pool.at, "outside AWS; remove it", "instanceType")
		} else if actual := ec2.Architecture(pool.InstanceType); pool.InstanceType != "" && actual != pool.Architecture {
			c.diags.Add(diag.ArchitectureMismatch, pool.at.At("instanceType"), "%s is %s, but architecture is %s; choose another type, or remove architecture",
				pool.InstanceType, actual, pool.Architecture)
		}
	}
	if !c.Installs() || c.Workers.Architecture == c.ControlPlane.Architecture {
		return
	}
	at := c.At("workers", "instanceType")
	mixed := fmt.Sprintf("%s is %s and the control plane is %s", c.Workers.InstanceType, c.Workers.Architecture, c.ControlPlane.Architecture)
	if c.Release.AtLeast(4, 17) {
		c.diags.Add(diag.MixedArchitecture, at, "%s; use the multi-architecture installer, or types of one architecture", mixed)
	} else {
		c.diags.Add(diag.ArchitectureMismatch, at, "%s, which an installer before 4.17 refuses; choose types of one architecture", mixed)
	}
}

// replicasAt blames the hosts for a number that they imply.
func (c *checker) replicasAt(pool string) *document.Node {
	if at := c.At(pool, "replicas"); at.Present() || !c.Has("hosts") {
		return at
	}
	return c.At("hosts")
}

// checkControlPlaneSize reports whether the installer takes it.
func (c *checker) checkControlPlaneSize() bool {
	switch masters, at := *c.ControlPlane.Replicas, c.replicasAt("controlPlane"); {
	case masters == 0 || masters == 2 || masters > 5:
		c.diags.Add(diag.InvalidTopology, at, "the control plane would have %d nodes; give it 1, or 3 to 5", masters)
		return false
	case masters > 3 && !c.Release.AtLeast(4, 18):
		c.diags.Add(diag.UnusualTopology, at, "an installer before 4.18 may refuse a control plane of %d nodes; give it 3", masters)
	}
	return true
}

func (c *checker) checkTopology() {
	if !c.checkControlPlaneSize() {
		return
	}
	masters, workers := *c.ControlPlane.Replicas, *c.Workers.Replicas
	if masters == 1 && workers > 0 {
		c.diags.Add(diag.InvalidTopology, c.replicasAt("workers"), "a single control-plane node is installed without workers; add them afterwards, or give the control plane 3 nodes")
		return
	}
	switch front := frontOf(c.ClusterSpec); {
	case masters == 1 && front.hasVIPs:
		c.diags.Add(diag.InvalidTopology, c.At("platform", front.platform), "a single node has no VIPs; write platform none: {}, or libvirt without them")
	case masters > 1 && !front.hasVIPs && c.Release.Major == 4 && !c.Release.AtLeast(4, 14):
		c.diags.Add(diag.UnusualTopology, c.At("platform", front.platform), "before 4.14 an agent install of several nodes needs VIPs; write a later version, or give it apiVIPs and ingressVIPs on platform baremetal or libvirt")
	}
	for _, pool := range c.installPools() {
		listed, at := len(c.HostsWithRole(pool.role)), c.replicasAt(pool.at.Key)
		switch {
		case listed > *pool.Replicas:
			c.diags.Add(diag.InvalidTopology, at, "%s has %d replicas, but hosts lists %d with the role %s; remove replicas, or some hosts", pool.at.Key, *pool.Replicas, listed, pool.role)
		case listed < *pool.Replicas && len(c.AllHosts) > 0 && c.Platform.Libvirt != nil:
			c.diags.Add(diag.InvalidTopology, at, "%s has %d replicas, but Terraform makes guests only for the %d under hosts; list the rest", pool.at.Key, *pool.Replicas, listed)
		case listed < *pool.Replicas && len(c.AllHosts) > 0:
			c.diags.Add(diag.UnusualTopology, at, "%s has %d replicas, but hosts lists %d, so the install waits for others to boot with DHCP; list the rest", pool.at.Key, *pool.Replicas, listed)
		}
	}
}
