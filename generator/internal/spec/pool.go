package spec

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Pool is a set of like machines added after the install.
type Pool struct {
	document.Source
	// The name in MachineSets and ROSA. Default: its key.
	Name string `json:"name,omitempty"`
	// The EC2 instance type.
	InstanceType string `json:"instanceType" required:"true"`
	// How many machines, over all zones.
	Replicas *int `json:"replicas,omitempty"`
	// Its zones, as a list or as zone: replicas. Default: the platform's.
	Zones Zones `json:"zones,omitzero"`
	// Lets the cluster autoscaler size the pool.
	Autoscale *Autoscale `json:"autoscale,omitempty"`
	// Adds the label node-role.kubernetes.io/<role>. With the odf operator, storage also gets ODF's label and taint.
	Role string `json:"role,omitempty"`
	// Default linux.
	OS string `json:"os,omitempty" enum:"linux,windows"`
	// The machine image. Required for Windows; default for Linux: the platform's.
	AMI string `json:"ami,omitempty"`
	// Labels for the nodes.
	Labels map[string]string `json:"labels,omitempty"`
	// Taints for the nodes, as Kubernetes spells them.
	Taints []corev1.Taint `json:"taints,omitempty"`
	// Tags for the instances.
	Tags map[string]string `json:"tags,omitempty"`
	// The root volume: a size, or its details.
	Disk PoolDisk `json:"disk,omitzero"`
	// Uses spot instances.
	Spot *Spot `json:"spot,omitempty"`
	// Replaces machines whose nodes stay unready.
	HealthCheck bool `json:"healthCheck,omitempty"`
}

// Zones may be written as a list, or as zone: replicas.
type Zones struct {
	List     []string       `json:"-" form:"list"`
	Replicas map[string]int `json:"-" form:"map"`
}

// Autoscale bounds a pool's size, over all zones.
type Autoscale struct {
	// The fewest machines.
	Min int `json:"min" required:"true"`
	// The most machines.
	Max int `json:"max" required:"true"`
}

// PoolDisk is a machine's root volume.
type PoolDisk struct {
	// Default 120Gi.
	Size resource.Quantity `json:"size,omitzero" form:"scalar"`
	// The EBS volume type. Default gp3.
	Type string `json:"type,omitempty"`
}

// Spot asks for spare capacity.
type Spot struct {
	Enabled *bool `json:"-" form:"scalar"`
	// The most to pay an hour, in dollars and in quotes. Default: the on-demand price.
	MaxPrice string `json:"maxPrice,omitempty"`
}
