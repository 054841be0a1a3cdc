package cluster

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// checkPool checks what holds for any pool, whoever makes its machines.
func (c checker) checkPool(pool *spec.Pool) {
	c.checkPlatformFields(pool)
	c.checkSize(pool)
	c.checkNodes(pool)
}

func (c checker) checkPlatformFields(pool *spec.Pool) {
	for _, field := range platforms.ForeignPoolFields(c.Cluster) {
		// spot: false asks for nothing.
		if at := pool.At(strings.Split(field, ".")...); at.Present() && (field != "spot" || pool.IsSpot()) {
			c.Diags.Reject(diag.InvalidPool, at, "%s is for pools on %s, not %s; remove it",
				field, strings.Join(platforms.KeysWithPoolField(field), " or "), platforms.KeyOf(c.Cluster))
		}
	}
	if at, types := pool.At("disk", "type"), platforms.DefinitionOf(c.Cluster).DiskTypes; at.Present() && !slices.Contains(types, pool.Disk.Type) {
		c.Diags.Reject(diag.InvalidValue, at, "%q is not a type of disk on %s; %s", at.Text, c.on.Traits().Name, diag.Instead(at.Text, types))
	}
}

func (c checker) checkSize(pool *spec.Pool) {
	inRange := true
	count := func(at *document.Node, machines int) {
		if machines > spec.MaxMachines {
			c.Diags.Add(diag.InvalidPool, at, "%d machines are more than a cluster holds; write at most %d", machines, spec.MaxMachines)
			inRange = false
		}
	}
	total := 0
	for _, zone := range slices.Sorted(maps.Keys(pool.Zones.Replicas)) {
		count(pool.At("zones", zone), pool.Zones.Replicas[zone])
		total += pool.Zones.Replicas[zone]
	}
	if pool.Replicas != nil {
		count(pool.At("replicas"), *pool.Replicas)
		if len(pool.Zones.Replicas) > 0 && total != *pool.Replicas {
			c.Diags.Add(diag.Conflict, pool.At("replicas"), "replicas is %d, but zones add up to %d; remove replicas", *pool.Replicas, total)
		}
	}
	scale := pool.Autoscale
	if scale == nil || !pool.At("autoscale", "max").Present() {
		return
	}
	count(pool.At("autoscale", "min"), scale.Min)
	count(pool.At("autoscale", "max"), scale.Max)
	switch {
	case !inRange:
	case scale.Max < max(scale.Min, 1):
		c.Diags.Add(diag.InvalidPool, pool.At("autoscale", "max"), "max is %d; write at least %d", scale.Max, max(scale.Min, 1))
	case slices.ContainsFunc(pool.Shares, func(share spec.Share) bool { return share.Replicas < share.Min || share.Replicas > share.Max }):
		c.Diags.Add(diag.Conflict, pool.At("autoscale"), "the pool would start outside these bounds, which are divided evenly among its zones; remove its replicas, or widen them")
	}
}

func (c checker) checkNodes(pool *spec.Pool) {
	valid.Labels(c.Diags, pool.At("labels"), pool.Labels)
	if pool.Role == "master" || pool.Role == "control-plane" {
		c.Diags.Add(diag.InvalidPool, pool.At("role"), "a pool's machines are workers; size the control plane with controlPlane")
	} else if pool.Role != "" {
		valid.Key(c.Diags, pool.At("role"), spec.RoleLabelPrefix+pool.Role)
	}
	seen := map[corev1.Taint]bool{}
	for i, taint := range pool.Taints {
		at := pool.At("taints").Item(i)
		valid.Key(c.Diags, at.At("key"), taint.Key)
		valid.LabelValue(c.Diags, at.At("value"), taint.Value)
		valid.TaintEffect(c.Diags, at.At("effect"), taint.Effect)
		identity := corev1.Taint{Key: taint.Key, Effect: taint.Effect}
		if seen[identity] {
			c.Diags.Add(diag.InvalidPool, at, "a node can have the taint %s:%s only once; remove one", taint.Key, taint.Effect)
		}
		seen[identity] = true
	}
}
