package clusters

import (
	"cmp"
	"maps"
	"reflect"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

const machineLabel = "machine.openshift.io/"

// machineSet is one zone of a pool.
type machineSet struct {
	*source
	draft.MachineSet
	spec    machinev1.MachineSetSpec
	infraID string
}

func newMachineSet(s *source) *machineSet {
	draft.DropOldDelivery(s.fields)
	draft.Fill(draft.Map(s.fields, "metadata"), draft.Fields{"namespace": kube.MachineNamespace})
	set := &machineSet{source: s, spec: draft.Decode[machinev1.MachineSetSpec](draft.Map(s.fields, "spec"))}
	set.ProviderSpec, set.Zone = platform.ProviderSpecIn(s.fields), platforms.ZoneOf(s.fields)
	set.IsWindows = set.spec.Template.Labels[machineLabel+"os-id"] == "Windows"
	const clusterLabel = machineLabel + "cluster-api-cluster"
	set.infraID = cmp.Or(set.spec.Selector.MatchLabels[clusterLabel], set.spec.Template.Labels[clusterLabel])
	return set
}

// describePool says all but the zone, the replicas and the subnet, so that the sets of one pool come out equal.
func (c *cluster) describePool(m *machineSet) draft.Fields {
	pool := spec.Pool{Labels: maps.Clone(m.spec.Template.Spec.Labels)}
	for _, taint := range m.spec.Template.Spec.Taints {
		pool.Taints = append(pool.Taints, spec.Taint{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
	}
	role := m.spec.Template.Labels[machineLabel+"cluster-api-machine-role"]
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
	if pool.Spot != nil && pool.Spot.MaxPrice == "" {
		fields["spot"] = true
	}
	return fields
}

// describePools makes one pool of the like sets that are named <infraID>-<pool>-<zone>, and one of each other set.
func (c *cluster) describePools() draft.Fields {
	pools, members := draft.Fields{}, map[string][]*machineSet{}
	for _, set := range c.sets {
		fields := c.describePool(set)
		key, isDerived := spec.PoolOfMachineSet(set.name(), c.infraID, set.Zone)
		if !isDerived || key != valid.CleanName(key) || pools[key] != nil && !reflect.DeepEqual(pools[key], fields) {
			stem := strings.TrimPrefix(set.name(), c.infraID+"-")
			fields["name"], key = set.name(), valid.CleanName(stem)
			for i := 2; pools[key] != nil; i++ {
				key = valid.CleanName(stem) + "-" + strconv.Itoa(i)
			}
		}
		set.Pool, pools[key], members[key] = key, fields, append(members[key], set)
	}
	for key, sets := range members {
		zones := draft.Fields{}
		for _, set := range sets {
			zones[set.Zone] = int64(*cmp.Or(set.spec.Replicas, new(int32(1))))
		}
		draft.Map(pools, key)["zones"] = zones
	}
	return pools
}

// alignMachineSet takes out of the comparison the zero values that the Machine API writes.
func alignMachineSet(got, want draft.Fields) {
	kube.DropDefaults(kube.MachineSet, got)
	kube.DropDefaults(kube.MachineSet, want)
	draft.AllowDelivery(got, want)
}
