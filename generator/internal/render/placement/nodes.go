package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// reservedMemory is the least that a node keeps from its pods.
const reservedMemory = 1 << 30

// node stands for all that are like it. What the spec does not tell is zero, and rules nothing out.
type node struct {
	name         string
	architecture string
	cpus, memory int64
	// labels holds "absent" for what only other pools have. Keys that no pool has may be anyone's.
	labels   map[string]string
	taints   []corev1.Taint
	zones    []string
	lacksGPU bool
}

// absent is not a valid label value, so no selector asks for it.
const absent = "(absent)"

// nodesOf lists the nodes that can run VMs, as far as the spec describes them.
func nodesOf(c *spec.Cluster, on platform.Platform) []node {
	var nodes []node
	for _, name := range slices.Sorted(maps.Keys(c.Spec.Hosts)) {
		host := c.Spec.Hosts[name]
		nodes = append(nodes, node{name: "the host " + name, cpus: int64(host.CPU), memory: host.Memory.Value()})
	}
	poolLabels := map[string]string{}
	for _, pool := range c.Spec.AllPools {
		for key := range pool.NodeLabels {
			poolLabels[key] = absent
		}
	}
	addPool := func(name string, pool *spec.Pool) {
		hardware := on.Hardware(pool)
		if !hardware.RunsVMs {
			return
		}
		labels := maps.Clone(poolLabels)
		maps.Copy(labels, pool.NodeLabels)
		if labels[spec.RoleLabelPrefix+"worker"] = ""; pool.InstanceType != "" {
			labels[corev1.LabelInstanceTypeStable] = pool.InstanceType
		}
		n := node{
			name: name, architecture: hardware.Architecture, cpus: hardware.CPUs, memory: hardware.Memory,
			labels: labels, taints: pool.NodeTaints, lacksGPU: hardware.LacksNVIDIA,
		}
		for _, share := range pool.Shares {
			if sets := on.MachineSets(); share.Zone != "" && sets != nil {
				n.zones = append(n.zones, sets.ZoneLabel(share.Zone))
			} else if share.Zone != "" {
				n.zones = append(n.zones, share.Zone)
			}
		}
		nodes = append(nodes, n)
	}
	addPool("workers", platform.AsPool(c.Spec.Workers))
	for _, pool := range c.Spec.AllPools {
		if pool.OS != spec.Windows {
			addPool("the pool "+pool.Key, pool)
		}
	}
	return nodes
}

func checkPlacement(vm *spec.VM, nodes []node, diags *diag.List) {
	var reasons []string
	var at diag.Locator
	for _, n := range nodes {
		field, why := n.obstacle(vm)
		if why == "" {
			return
		}
		if vm.Instancetype != nil && (field == "memory" || field == "cpu") {
			field = "instancetype"
		}
		reasons, at = append(reasons, n.name+" "+why), cmp.Or[diag.Locator](at, vm.At(field))
	}
	if reasons != nil {
		diags.Add(diag.NoNodeFits, at, "no node that runs VMs can hold this one: %s; change the VM, or add such nodes to the Cluster", strings.Join(reasons[:min(len(reasons), 3)], ", "))
	}
}

// obstacle names the VM's field that keeps it off the node, and says why. Both are "" if it fits.
func (n node) obstacle(vm *spec.VM) (field, why string) {
	switch cpus, memory := vm.Size(); {
	case n.memory > 0 && memory > n.memory-reservedMemory:
		return "memory", fmt.Sprintf("has %d GiB of memory and keeps some for itself", n.memory>>30)
	case n.cpus > 0 && cpus > n.cpus:
		return "cpu", fmt.Sprintf("has %d vCPUs", n.cpus)
	case n.architecture != "" && vm.Architecture != "" && n.architecture != vm.Architecture:
		return "architecture", "is " + n.architecture
	case n.lacksGPU && len(vm.At("gpus").Children) > 0:
		return "gpus", "has no GPU"
	}
	if zone := vm.NodeSelector[corev1.LabelTopologyZone]; zone != "" && n.zones != nil && !slices.Contains(n.zones, zone) {
		return "nodeSelector", "is not in " + zone
	}
	for _, key := range slices.Sorted(maps.Keys(vm.NodeSelector)) {
		value, known := n.labels[key]
		// A pool's roles are all in the spec.
		if known && value != vm.NodeSelector[key] || !known && n.labels != nil && strings.HasPrefix(key, spec.RoleLabelPrefix) {
			return "nodeSelector", fmt.Sprintf("lacks the label %s=%s", key, vm.NodeSelector[key])
		}
	}
	for _, taint := range n.taints {
		tolerated := slices.ContainsFunc(vm.Tolerations, func(toleration corev1.Toleration) bool { return toleration.ToleratesTaint(&taint) })
		if !tolerated && taint.Effect != corev1.TaintEffectPreferNoSchedule {
			return "tolerations", "has the taint " + taint.ToString() + " that it does not tolerate"
		}
	}
	return "", ""
}
