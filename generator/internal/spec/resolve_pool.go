package spec

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
)

// What marks a node's role, and what marks it as ODF's.
const (
	RoleLabelPrefix = "node-role.kubernetes.io/"
	StorageRole     = "storage"
	ODFTaint        = "node.ocs.openshift.io/storage"
)

const defaultPoolDiskSize = 120 << 30

func (s *ClusterSpec) resolvePools() {
	aws := cmp.Or(s.Platform.AWS, &AWS{})
	for _, key := range slices.Sorted(maps.Keys(s.Pools)) {
		pool := s.Pools[key]
		if pool.Node().Kind != document.Mapping {
			continue
		}
		pool.Key = key
		pool.inherit(aws)
		if !s.IsROSA() {
			pool.Disk.resolve()
		}
		pool.resolveShares(pool.zoneNames(aws))
		pool.resolveNodes(s.Operators[OperatorODF] != nil)
		s.AllPools = append(s.AllPools, pool)
	}
}

func (p *Pool) inherit(aws *AWS) {
	if p.OS != Windows {
		p.AMI = cmp.Or(p.AMI, aws.AMI)
	}
	if !p.Has("subnets") {
		p.Subnets = aws.Subnets
	}
	if !p.Has("securityGroups") {
		p.SecurityGroups = aws.SecurityGroups
	}
	p.InstallerGroups = cmp.Or(p.InstallerGroups, new(true))
	tags := map[string]string{}
	maps.Copy(tags, aws.Tags)
	maps.Copy(tags, p.Tags)
	p.Tags = tags
}

func (d *PoolDisk) resolve() {
	if d.Size.IsZero() {
		d.Size = *resource.NewQuantity(defaultPoolDiskSize, resource.BinarySI)
	}
	d.Type = cmp.Or(d.Type, "gp3")
	d.Encrypted = cmp.Or(d.Encrypted, new(true))
}

func (p *Pool) zoneNames(aws *AWS) []string {
	switch {
	case len(p.Zones.List) > 0:
		return p.Zones.List
	case len(p.Zones.Replicas) > 0:
		return slices.Sorted(maps.Keys(p.Zones.Replicas))
	case len(aws.Zones) > 0 && (!p.Has("subnets") || len(p.Subnets.ByZone) == 0):
		return aws.Zones
	case len(p.Subnets.ByZone) > 0:
		return slices.Sorted(maps.Keys(p.Subnets.ByZone))
	default:
		return []string{""}
	}
}

func (p *Pool) resolveShares(zones []string) {
	for i, zone := range zones {
		part := func(total int) int { return (total + len(zones) - 1 - i) / len(zones) }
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
