package spec

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Pool is a set of like machines added after the install.
type Pool struct {
	document.Source
	// The MachineSet's exact name; in a pool of several zones each gets -<zone> after it. Default <infraID>-<key>-<zone>. On ROSA, the machine pool's name. Default: its key.
	Name string `json:"name,omitempty"`
	// The EC2 instance type.
	InstanceType string `json:"instanceType" required:"true"`
	// How many machines, over all zones; the first zones get what is left over. With autoscale, how many to start with. Default: one a zone.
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
	// Taints for the nodes, each as {key, value, effect} or as key=value:Effect.
	Taints []Taint `json:"taints,omitempty"`
	// Tags for the instances.
	Tags map[string]string `json:"tags,omitempty"`
	// The root volume: a size, or its details.
	Disk PoolDisk `json:"disk,omitzero"`
	// Uses spot instances.
	Spot *Spot `json:"spot,omitempty"`
	// Replaces machines whose nodes stay unready: true, or its details.
	HealthCheck *HealthCheck `json:"healthCheck,omitempty"`
	// Existing subnets, as ids or, except on ROSA, Name tags: by zone, or a list with one for each zone. Default: the platform's, else the installer's private ones.
	Subnets Subnets `json:"subnets,omitzero"`
	// Existing security groups to join, as ids or, except on ROSA, Name tags. Default: the platform's.
	SecurityGroups []string `json:"securityGroups,omitempty"`
	// Set it to false to join only securityGroups, and not the groups that the installer made for workers. Default true.
	InstallerGroups *bool `json:"installerGroups,omitempty"`
	// The IAM instance profile. Default <infraID>-worker-profile.
	IAMProfile string `json:"iamProfile,omitempty"`

	// Key is the pool's key under pools.
	Key string `json:"-"`
	// DefaultZones are those that the platform gives the pool if it names none.
	DefaultZones []string `json:"-"`
	// Shares divide the pool among its zones. A pool that names no zone has one share, without a zone.
	Shares []Share `json:"-"`
	// NodeLabels and NodeTaints are labels and taints, with what role and os add.
	NodeLabels map[string]string `json:"-"`
	NodeTaints []corev1.Taint    `json:"-"`
}

// MaxMachines is the most nodes that OpenShift is tested with.
const MaxMachines = 2000

// Share is a pool's part in one zone.
type Share struct {
	Zone string
	// Min and Max are both Replicas in a pool of fixed size.
	Replicas, Min, Max int
}

// Size returns the fewest and the most machines that the pool has.
func (p *Pool) Size() (fewest, most int) {
	for _, share := range p.Shares {
		fewest, most = fewest+share.Min, most+share.Max
	}
	return fewest, most
}

// IsSpot reports whether the pool uses spot instances.
func (p *Pool) IsSpot() bool { return p.Spot != nil && !p.Spot.isOff() }

// IsHealthChecked reports whether the pool asks for a health check.
func (p *Pool) IsHealthChecked() bool { return p.HealthCheck != nil && !p.HealthCheck.isOff() }

// Zones may be written as a list, or as zone: replicas.
type Zones struct {
	List     document.OneOrMore `json:"-" form:"list"`
	Replicas map[string]int     `json:"-" form:"map"`
}

// Taint keeps pods that do not tolerate it off a node.
type Taint struct {
	Short string `json:"-" form:"scalar"`
	// Its key.
	Key string `json:"key" required:"true"`
	// Its value, if it has one.
	Value string `json:"value,omitempty"`
	// NoSchedule, PreferNoSchedule or NoExecute.
	Effect corev1.TaintEffect `json:"effect" required:"true"`
}

// HealthCheck says when a machine is replaced.
type HealthCheck struct {
	Toggle
	// How long a new machine has to become a node. Default 10m, and 50m for metal and Windows.
	NodeStartupTimeout string `json:"nodeStartupTimeout,omitempty"`
	// With more unhealthy machines than this in a zone, none is replaced: a count or a percentage. Default: 40% of the zone's, and at least 1.
	MaxUnhealthy *intstr.IntOrString `json:"maxUnhealthy,omitempty"`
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
	// Default 120Gi, or on ROSA the service's own.
	Size resource.Quantity `json:"size,omitzero" form:"scalar"`
	// The EBS volume type. Default gp3.
	Type string `json:"type,omitempty" enum:"gp3,gp2,io1,io2,standard"`
	// Provisioned operations a second, which io1 and io2 need.
	IOPS int64 `json:"iops,omitempty"`
	// Default true.
	Encrypted *bool `json:"encrypted,omitempty"`
	// The ARN of the KMS key to encrypt with. Default: the account's.
	KMSKey string `json:"kmsKey,omitempty"`
}

// Spot asks for spare capacity.
type Spot struct {
	Toggle
	// The most to pay an hour, in dollars and in quotes. Default: the on-demand price.
	MaxPrice string `json:"maxPrice,omitempty"`
}
