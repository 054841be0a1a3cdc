package spec

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
)

// What marks a node's role, and what marks it as ODF's.
const (
	RoleLabelPrefix = "node-role.kubernetes.io/"
	StorageRole     = "storage"
	ODFTaint        = "node.ocs.openshift.io/storage"
)

func (s *ClusterSpec) resolvePools() {
	for _, key := range slices.Sorted(maps.Keys(s.Pools)) {
		pool := s.Pools[key]
		if pool.Node().Kind != document.Mapping {
			continue
		}
		pool.Key = key
		pool.resolveNodes(s.Operators[OperatorODF] != nil)
		s.AllPools = append(s.AllPools, pool)
	}
}

// DefaultDisk gives the root volume a size and a type, where it has none.
func (p *Pool) DefaultDisk(gibibytes int64, diskType string) {
	if p.Disk.Size.IsZero() {
		p.Disk.Size = GiB(gibibytes)
	}
	p.Disk.Type = cmp.Or(p.Disk.Type, diskType)
}

// InheritTags puts the platform's tags under the pool's own.
func (p *Pool) InheritTags(shared map[string]string) {
	tags := map[string]string{}
	maps.Copy(tags, shared)
	maps.Copy(tags, p.Tags)
	p.Tags = tags
}

func (p *Pool) zoneNames() []string {
	switch {
	case len(p.Zones.List) > 0:
		return p.Zones.List
	case len(p.Zones.Replicas) > 0:
		return slices.Sorted(maps.Keys(p.Zones.Replicas))
	case len(p.DefaultZones) > 0:
		return p.DefaultZones
	default:
		return []string{""}
	}
}

// Part returns the share of a total that falls to one of several zones. The first ones get what is left over.
func Part(total, index, zones int) int { return (total + zones - 1 - index) / zones }

func (p *Pool) resolveShares(zones []string) {
	for i, zone := range zones {
		part := func(total int) int { return Part(total, i, len(zones)) }
		share := Share{Zone: zone, Replicas: 1}
		switch {
		case len(p.Zones.Replicas) > 0:
			share.Replicas = p.Zones.Replicas[zone]
		case p.Replicas != nil:
			share.Replicas = part(*p.Replicas)
		case p.Autoscale != nil:
			share.Replicas = part(p.Autoscale.Min)
		}
		share.Min, share.Max = share.Replicas, share.Replicas
		if p.Autoscale != nil {
			share.Min, share.Max = part(p.Autoscale.Min), part(p.Autoscale.Max)
		}
		p.Shares = append(p.Shares, share)
	}
}

// resolve reads the form that kubectl taint takes.
func (t *Taint) resolve() {
	if t.Short != "" {
		pair, effect, _ := strings.Cut(t.Short, ":")
		t.Key, t.Value, _ = strings.Cut(pair, "=")
		t.Effect = corev1.TaintEffect(effect)
	}
}

func (p *Pool) resolveNodes(hasODF bool) {
	for i := range p.Taints {
		taint := &p.Taints[i]
		taint.resolve()
		p.NodeTaints = append(p.NodeTaints, corev1.Taint{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
	}
	p.NodeLabels = map[string]string{}
	if p.Role != "" {
		p.NodeLabels[RoleLabelPrefix+p.Role] = ""
	}
	if p.OS == Windows {
		p.NodeLabels[RoleLabelPrefix+"worker"] = ""
	}
	if hasODF && p.Role == StorageRole {
		p.NodeLabels[kube.ODFLabel] = ""
		if !slices.ContainsFunc(p.Taints, func(taint Taint) bool { return taint.Key == ODFTaint }) {
			p.NodeTaints = append(p.NodeTaints, corev1.Taint{Key: ODFTaint, Value: "true", Effect: corev1.TaintEffectNoSchedule})
		}
	}
	maps.Copy(p.NodeLabels, p.Labels)
}
