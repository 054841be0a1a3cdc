package cluster

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// ROSAPool is one machine pool, for plan to compare.
type ROSAPool struct {
	Name     string
	Origin   diag.Locator
	Settings ROSASettings
}

// ROSASettings is what ROSA is told about a pool, by the names of the spec's fields.
type ROSASettings struct {
	InstanceType   string            `json:"instanceType"`
	Zone           string            `json:"zones"`
	Subnet         string            `json:"subnets"`
	DiskGiB        int64             `json:"disk"`
	SpotPrice      *string           `json:"spot,omitempty"`
	SecurityGroups []string          `json:"securityGroups,omitempty"`
	Tags           map[string]string `json:"tags,omitempty"`
	Autoscale      bool              `json:"autoscale"`
	MinReplicas    int               `json:"minReplicas"`
	MaxReplicas    int               `json:"maxReplicas"`
	AutoRepair     bool              `json:"healthCheck"`
	Labels         map[string]string `json:"labels,omitempty"`
	Taints         []corev1.Taint    `json:"taints,omitempty"`
}

// ROSAPools returns the pools that ROSAScript and ROSATerraform create.
func ROSAPools(c *spec.Cluster) []ROSAPool {
	var pools []ROSAPool
	for _, p := range allROSAPools(c) {
		settings := ROSASettings{
			InstanceType: p.InstanceType, Zone: p.zone, Subnet: p.subnet, DiskGiB: gibibytes(p.Disk), SecurityGroups: p.SecurityGroups, Tags: p.Tags,
			Autoscale: p.Autoscale != nil, MaxReplicas: p.most, AutoRepair: isHosted(c) && p.autoRepair(), Labels: p.NodeLabels, Taints: p.NodeTaints,
		}
		if p.Autoscale != nil {
			settings.MinReplicas = p.fewest
		}
		if p.IsSpot() {
			settings.SpotPrice = new("up to " + cmp.Or(p.Spot.MaxPrice, "on demand"))
		}
		pools = append(pools, ROSAPool{p.name, p.Pool, settings})
	}
	return pools
}
