package cluster

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// odfProfiles are the vCPUs and GiB that each resourceProfile needs, summed over ODF's nodes.
var odfProfiles = map[string]struct{ cpus, memoryGiB int64 }{"lean": {24, 72}, "balanced": {30, 72}, "performance": {45, 96}}

func (c checker) checkODF(settings *spec.Operator) {
	switch {
	case settings.Spec.At("externalStorage", "enable").Plain() == true:
	case settings.LocalDisks != nil:
		c.checkLocalDisks(settings)
	case c.on.Traits().BlockClass != "":
		c.checkODFPools(settings)
	case len(c.Spec.Hosts) > 0 && len(c.Spec.Hosts) < odfNodes:
		c.Diags.Add(diag.ODFNodes, settings, "ODF needs %d nodes, and hosts has %d; add hosts, or use another storage operator", odfNodes, len(c.Spec.Hosts))
	case settings.Has("hosts"):
		c.Diags.Add(diag.ODFByHand, settings, "ODF waits for disks in the class %s; add localDisks, or provide them and add %s to silence",
			odfDeviceClass(c.Cluster, settings), diag.ODFByHand.ID)
	default:
		c.Diags.Add(diag.ODFByHand, settings, "ODF waits for %d nodes labelled %s and for their disks in the class %s; "+
			"add hosts and localDisks, or provide both and add %s to silence",
			odfNodes, kube.ODFLabel, odfDeviceClass(c.Cluster, settings), diag.ODFByHand.ID)
	}
	if settings.Has("hosts") && c.checkStorageHosts(settings) && len(settings.Hosts) < odfNodes {
		c.Diags.Add(diag.ODFNodes, settings.At("hosts"), "ODF keeps %d copies, each on a host of its own; list at least that many", odfNodes)
	}
}

func (c checker) checkODFPools(settings *spec.Operator) {
	var nodes, cpus, memory int64
	var at diag.Locator = settings
	sizeIsKnown := true
	for _, pool := range c.Spec.AllPools {
		if !isForODF(pool) {
			continue
		}
		fewest, _ := pool.Size()
		size := c.on.Hardware(pool)
		nodes, cpus, memory = nodes+int64(fewest), cpus+int64(fewest)*size.CPUs, memory+int64(fewest)*size.Memory
		at, sizeIsKnown = pool, sizeIsKnown && size.CPUs > 0
		for i, taint := range pool.Taints {
			if taint.Key != spec.ODFTaint && taint.Effect != corev1.TaintEffectPreferNoSchedule && !settings.Spec.At("placement").Present() {
				c.Diags.Add(diag.ODFByHand, pool.At("taints").Item(i), "ODF's pods tolerate only their own taint; remove this one, or tolerate it under operators.odf.spec.placement")
			}
		}
	}
	profile := cmp.Or(strings.ToLower(settings.Spec.At("resourceProfile").Text), "balanced")
	switch need := odfProfiles[profile]; {
	case nodes < odfNodes:
		c.Diags.Add(diag.ODFNodes, at, "ODF needs at least %d storage nodes, and would have %d; give a pool role: storage and replicas: %d", odfNodes, nodes, odfNodes)
	case sizeIsKnown && (cpus < need.cpus || memory < need.memoryGiB<<30):
		c.Diags.Add(diag.ODFNodes, at, "ODF's %s profile needs %d vCPUs and %d GiB over its nodes, which have %d and %d; use more nodes, or %s",
			profile, need.cpus, need.memoryGiB, cpus, memory>>30, c.on.Traits().StorageSize)
	}
}
