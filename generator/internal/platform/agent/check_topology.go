package agent

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c *checker) checkTopology() {
	if !c.CheckControlPlaneSize() {
		return
	}
	masters, workers := *c.ControlPlane.Replicas, *c.Workers.Replicas
	if masters == 1 && workers > 0 {
		c.Diags.Add(diag.InvalidTopology, c.ReplicasAt("workers"), "a single control-plane node is installed without workers; add them afterwards, or give the control plane 3 nodes")
		return
	}
	switch endpoints := endpointsOf(c.ClusterSpec); {
	case masters == 1 && endpoints.hasVIPs:
		c.Diags.Add(diag.InvalidTopology, c.At("platform", endpoints.key), "a single node has no VIPs; write platform none: {}, or libvirt without them")
	case masters > 1 && !endpoints.hasVIPs && c.Release.Major == 4 && !c.Release.AtLeast(4, 14):
		c.Diags.Add(diag.UnusualTopology, c.At("platform", endpoints.key), "before 4.14 an agent install of several nodes needs VIPs; write a later version, or give it apiVIPs and ingressVIPs on platform baremetal or libvirt")
	}
	for _, pool := range c.InstallPools() {
		listed, at := len(c.HostsWithRole(pool.Role)), c.ReplicasAt(pool.At.Key)
		switch {
		case listed > *pool.Replicas:
			c.Diags.Add(diag.InvalidTopology, at, "%s has %d replicas, but hosts lists %d with the role %s; remove replicas, or some hosts", pool.At.Key, *pool.Replicas, listed, pool.Role)
		case listed < *pool.Replicas && len(c.AllHosts) > 0 && c.Platform.Libvirt != nil:
			c.Diags.Add(diag.InvalidTopology, at, "%s has %d replicas, but Terraform makes guests only for the %d under hosts; list the rest", pool.At.Key, *pool.Replicas, listed)
		case listed < *pool.Replicas && len(c.AllHosts) > 0:
			c.Diags.Add(diag.UnusualTopology, at, "%s has %d replicas, but hosts lists %d, so the install waits for others to boot with DHCP; list the rest", pool.At.Key, *pool.Replicas, listed)
		}
	}
}

func (c *checker) minimumFor(role string) platform.Minimum {
	if role == spec.Master && *c.ControlPlane.Replicas == 1 && !c.Release.AtLeast(4, 22) {
		return platform.Minimum{Role: "a single node", CPUs: 8, MemoryGiB: 16}
	}
	return platform.MinimumFor(role)
}
