package spec

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Pool is a set of like machines added after the install.
type Pool struct {
	document.Source
	// The MachineSet's exact name; in a pool of several zones each gets its zone after it. Default <infraID>-<key>-<zone>, or for Windows on Azure and vSphere <key>-<zone>. On ROSA, the machine pool's name. Default: its key.
	Name string `json:"name,omitempty"`
	MachineSize
	// How many machines, over all zones; the first zones get what is left over. With autoscale, how many to start with. Default: one a zone.
	Replicas *int `json:"replicas,omitempty"`
	// Its zones, as a list or as zone: replicas. On vSphere they are failure domains. Default: the platform's.
	Zones Zones `json:"zones,omitzero"`
	// Lets the cluster autoscaler size the pool.
	Autoscale *Autoscale `json:"autoscale,omitempty"`
	// Adds the label node-role.kubernetes.io/<role>. With the odf operator, storage also gets ODF's label and taint.
	Role string `json:"role,omitempty"`
	// Default linux.
	OS string `json:"os,omitempty" enum:"linux,windows"`
	// On AWS: the machine image. Required for Windows; default for Linux: the platform's.
	AMI string `json:"ami,omitempty"`
	// On Azure and GCP: the machine image. Default: the platform's, or for Windows the cloud's own Windows Server 2022.
	Image MachineImage `json:"image,omitzero"`
	// On vSphere: the VM template to clone. Required for Windows; default for Linux: the platform's.
	Template string `json:"template,omitempty"`
	// On GCP: GPUs to attach to an n1 machine type, as their type or its details. Other types with GPUs bring their own.
	GPUs *PoolGPUs `json:"gpus,omitempty"`
	// Labels for the nodes.
	Labels map[string]string `json:"labels,omitempty"`
	// Taints for the nodes, each as {key, value, effect} or as key=value:Effect.
	Taints []Taint `json:"taints,omitempty"`
	// In a cloud: tags for the instances, which GCP calls labels.
	Tags map[string]string `json:"tags,omitempty"`
	// The root volume: a size, or its details.
	Disk PoolDisk `json:"disk,omitzero"`
	// In a cloud: uses spot instances.
	Spot *Spot `json:"spot,omitempty"`
	// Replaces machines whose nodes stay unready: true, or its details.
	HealthCheck *HealthCheck `json:"healthCheck,omitempty"`
	// Existing subnets. On AWS, ids or, except on ROSA, Name tags: by zone, or a list with one for each zone. On Azure and GCP, one name. Default: the platform's, else the installer's private ones.
	Subnets Subnets `json:"subnets,omitzero"`
	// On AWS: existing security groups to join, as ids or, except on ROSA, Name tags. Default: the platform's.
	SecurityGroups []string `json:"securityGroups,omitempty"`
	// On AWS: set it to false to join only securityGroups, and not the groups that the installer made for workers. Default true.
	InstallerGroups *bool `json:"installerGroups,omitempty"`
	// On AWS: the IAM instance profile. Default <infraID>-worker-profile.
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

// MachineSize is how large a machine is: by the name of a type in a cloud, and by numbers on vSphere.
type MachineSize struct {
	// In a cloud: the instance type, which Azure calls a size and GCP a machine type. A pool needs one; the installer has its own default.
	InstanceType string `json:"instanceType,omitempty"`
	// On vSphere: vCPUs. A pool needs them; the installer's default is 4.
	CPU int32 `json:"cpu,omitempty"`
	// On vSphere: the cores of each socket, which must divide cpu. Default: the first of 4, 2 and 1 that does.
	CoresPerSocket int32 `json:"coresPerSocket,omitempty"`
	// On vSphere: memory. A pool needs it; the installer's default is 16Gi.
	Memory resource.Quantity `json:"memory,omitzero"`
}

// MachineImage is a boot image: a resource, written as its id alone or as a mapping, or an offer in Azure's marketplace.
type MachineImage struct {
	// On Azure, the id of an image or of a gallery's version. On GCP, a path such as projects/rhcos-cloud/global/images/NAME.
	ResourceID string `json:"resourceID,omitempty" form:"scalar"`
	// In Azure's marketplace: the publisher.
	Publisher string `json:"publisher,omitempty"`
	// With publisher: the offer.
	Offer string `json:"offer,omitempty"`
	// With publisher: the SKU.
	SKU string `json:"sku,omitempty"`
	// With publisher: the version, or latest.
	Version string `json:"version,omitempty"`
	// With publisher: MarketplaceWithPlan for an offer that has a purchase plan.
	Type string `json:"type,omitempty" enum:"ID,MarketplaceNoPlan,MarketplaceWithPlan"`
}

// PoolGPUs are the GPUs of each machine.
type PoolGPUs struct {
	// Their type, such as nvidia-tesla-t4.
	Type string `json:"type" form:"scalar" required:"true"`
	// How many. Default 1.
	Count int32 `json:"count,omitempty"`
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
	// The MachineAutoscaler's exact name, to take over one that exists; in a pool of several zones each gets its zone after it. Default: the MachineSet's.
	Name string `json:"name,omitempty"`
}

// PoolDisk is a machine's root volume.
type PoolDisk struct {
	// Default 120Gi, on Azure and GCP 128Gi, or on ROSA the service's own.
	Size resource.Quantity `json:"size,omitzero" form:"scalar"`
	// On AWS gp3, gp2, io1, io2 or standard. On Azure Premium_LRS, StandardSSD_LRS or Standard_LRS.
	// On GCP pd-ssd, pd-balanced, pd-standard or hyperdisk-balanced. Default: the first that the instance type takes.
	Type string `json:"type,omitempty"`
	// On AWS: provisioned operations a second, which io1 and io2 need.
	IOPS int64 `json:"iops,omitempty"`
	// On AWS: whether it is encrypted. Default true.
	Encrypted *bool `json:"encrypted,omitempty"`
	// On AWS: the ARN of the KMS key to encrypt with. Default: the account's.
	KMSKey string `json:"kmsKey,omitempty"`
}

// GiB returns the size rounded up, as clouds sell whole ones.
func (d PoolDisk) GiB() int64 { return (d.Size.Value() + 1<<30 - 1) >> 30 }

// GiB returns that many as a size. For 0 it is the zero Quantity.
func GiB(count int64) resource.Quantity {
	if count == 0 {
		return resource.Quantity{}
	}
	return *resource.NewQuantity(count<<30, resource.BinarySI)
}

// Spot asks for spare capacity.
type Spot struct {
	Toggle
	// On AWS and Azure: the most to pay an hour, in dollars and in quotes. Default: the on-demand price.
	MaxPrice string `json:"maxPrice,omitempty"`
}

// IsPrice reports whether the text is a decimal number above 0.
func IsPrice(text string) bool {
	price, err := strconv.ParseFloat(text, 64)
	return err == nil && price > 0 && strings.Trim(text, "0123456789.") == ""
}
