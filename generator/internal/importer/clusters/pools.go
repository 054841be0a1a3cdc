package clusters

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// describePool says all but the zone, the size and the subnet, so that the sets of one pool come out equal.
func (c *cluster) describePool(m *machineSet) draft.Fields {
	pool := spec.Pool{Labels: maps.Clone(m.spec.Template.Spec.Labels)}
	for _, taint := range m.spec.Template.Spec.Taints {
		pool.Taints = append(pool.Taints, spec.Taint{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
	}
	role := m.spec.Template.Labels[platform.RoleLabel]
	if value, labelled := pool.Labels[spec.RoleLabelPrefix+role]; labelled && value == "" {
		pool.Role = role
		delete(pool.Labels, spec.RoleLabelPrefix+role)
	}
	if m.IsWindows {
		pool.OS, pool.Role = spec.Windows, draft.Unless(spec.Worker, pool.Role)
	}
	c.platform.DescribePool(&m.MachineSet, &pool)
	fields := draft.FieldsOf(pool)
	draft.Shorten(fields, "disk", "size")
	draft.Shorten(fields, "image", "resourceID")
	draft.Shorten(fields, "gpus", "type")
	if pool.Spot != nil && pool.Spot.MaxPrice == "" {
		fields["spot"] = true
	}
	if len(pool.Subnets.List) == 1 {
		fields["subnets"] = pool.Subnets.List[0]
	}
	return fields
}

// describePools makes one pool of the like sets that are named <infraID>-<pool>-<zone>, and one of each other set.
func (c *cluster) describePools() draft.Fields {
	pools, members := draft.Fields{}, map[string][]*machineSet{}
	for _, set := range c.sets {
		key, isDerived := spec.PoolOfMachineSet(set.name(), c.infraID, set.suffix())
		isDerived = isDerived && key == valid.CleanName(key) && (!set.IsWindows || set.provider.MaxWindowsName == 0)
		if isDerived && (members[key] == nil || reflect.DeepEqual(c.describePool(members[key][0]), c.describePool(set))) {
			members[key] = append(members[key], set)
		}
	}
	add := func(key string, sets ...*machineSet) {
		pool := c.describePool(sets[0])
		if !describeSize(pool, sets) {
			return
		}
		for _, set := range sets {
			set.Pool, pools[key] = key, pool
		}
	}
	for key, sets := range members {
		add(key, sets...)
	}
	for _, set := range c.sets {
		if set.Pool == "" {
			add(freeKey(pools, strings.TrimPrefix(set.name(), c.infraID+"-")), set)
			draft.Map(pools, set.Pool)["name"] = set.name()
		}
	}
	return pools
}

func freeKey(pools draft.Fields, stem string) string {
	key := valid.CleanName(stem)
	for i := 2; pools[key] != nil; i++ {
		key = valid.CleanName(stem) + "-" + strconv.Itoa(i)
	}
	return key
}

// describeSize gives a pool its zones, and its replicas or autoscale. It reports false if no one pool has these sets,
// which is never so of a single set.
func describeSize(pool draft.Fields, sets []*machineSet) bool {
	isScaled := sets[0].scaler != nil
	if len(sets) > 1 && slices.ContainsFunc(sets, func(set *machineSet) bool { return set.Zone == "" || (set.scaler != nil) != isScaled }) {
		return false
	}
	if isScaled {
		return describeScaling(pool, sets)
	}
	zones := draft.Fields{}
	for _, set := range sets {
		zones[set.Zone] = int64(*cmp.Or(set.spec.Replicas, new(int32(1))))
	}
	if sets[0].Zone == "" {
		pool["replicas"] = zones[""]
	} else {
		pool["zones"] = zones
	}
	return true
}

// describeScaling leaves out the replicas, which are whatever the autoscaler last chose.
func describeScaling(pool draft.Fields, sets []*machineSet) bool {
	bounds := func(set *machineSet) (least, most int) {
		scaling := scalingOf(set.scaler)
		return kube.ValueOf(scaling.MinReplicas), scaling.MaxReplicas
	}
	// The first zones get what is left over.
	sets = slices.SortedFunc(slices.Values(sets), func(a, b *machineSet) int {
		aMin, aMax := bounds(a)
		bMin, bMax := bounds(b)
		return cmp.Or(bMax-aMax, bMin-aMin, strings.Compare(a.Zone, b.Zone))
	})
	var total spec.Autoscale
	var zones []any
	for _, set := range sets {
		least, most := bounds(set)
		total.Min, total.Max, zones = total.Min+least, total.Max+most, append(zones, set.Zone)
	}
	if first := sets[0]; len(sets) == 1 {
		total.Name = draft.Unless(first.name(), first.scaler.name())
	} else if first.scaler.name() != first.name() {
		total.Name = strings.TrimSuffix(first.scaler.name(), spec.Suffixed("", first.suffix()))
	}
	for i, set := range sets {
		least, most := bounds(set)
		name := set.name()
		if total.Name != "" {
			name = spec.Suffixed(total.Name, set.suffix())
		}
		if len(sets) > 1 && (least != spec.Part(total.Min, i, len(sets)) || most != spec.Part(total.Max, i, len(sets)) || name != set.scaler.name()) {
			return false
		}
	}
	if pool["autoscale"] = draft.FieldsOf(total); sets[0].Zone != "" {
		pool["zones"] = zones
	}
	return true
}
