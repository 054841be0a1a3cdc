package platform

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// MachineAPIVersion is the version of MachineSets and of their provider specs.
const MachineAPIVersion = "machine.openshift.io/v1beta1"

// MachineSets is the platform's part in turning pools into MachineSets, one for each zone.
type MachineSets interface {
	// InfraID is the id that the installer gave the cluster.
	InfraID() string
	// Check checks the pools, of which there is one at least, after the checks that hold on every platform.
	Check()
	// ProviderSpec returns providerSpec.value for a pool's machines in one zone.
	ProviderSpec(pool *spec.Pool, zone string) any
	// Guide says how to find what the MachineSets need of the installed cluster, beside its infraID.
	Guide(*Guide)
}

// ProviderSpec describes a MachineSet's providerSpec.value, for those who have the object and perhaps no spec.
type ProviderSpec struct {
	// Kind is the value's own kind.
	Kind string
	// ZonePath leads to the zone, and ImagePath to the boot image.
	ZonePath, ImagePath []string
	// Causes returns the fields of the spec that decide a top-level field of the value, likeliest first.
	// Each is a field of the pool, or after a slash, a dotted path from the spec's root.
	Causes func(field string) []string
	// Problems says what the machine controller would refuse. It takes the Go type of the kind's row in package kube.
	Problems func(value any) []string
}

// ProviderSpecIn returns a MachineSet's providerSpec.value, or nil.
func ProviderSpecIn(machineSet map[string]any) map[string]any {
	value := machineSet
	for _, key := range []string{"spec", "template", "spec", "providerSpec", "value"} {
		value, _ = value[key].(map[string]any)
	}
	return value
}

// Zone returns the zone in a providerSpec.value, or "".
func (p *ProviderSpec) Zone(value map[string]any) string {
	zone, _, _ := unstructured.NestedString(value, p.ZonePath...)
	return zone
}

// ManagedPools are the pools that a service makes. They are not Kubernetes objects, so no sync delivers them.
type ManagedPools struct {
	// Service is its name in messages, such as ROSA.
	Service string
	// Script is the file in the installer's folder that creates and updates them.
	Script string
	Pools  []ManagedPool
}

// ManagedPool is one pool as the service sees it. One pool of the spec may come out as several.
type ManagedPool struct {
	Name     string
	Origin   diag.Locator
	Settings PoolSettings
	// Delete is the command that deletes it, as words.
	Delete []string
}

// PoolSettings is what a service is told about a pool, by the names of the spec's fields.
type PoolSettings struct {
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

// PoolName locates the pool's name, which is its key unless it has another.
func PoolName(pool *spec.Pool) (string, diag.Locator) {
	if pool.Name != "" {
		return pool.Name, pool.At("name")
	}
	return pool.Key, pool
}

// AsPool returns the installer's machines in the form that Hardware takes.
func AsPool(machines spec.InstallPool) *spec.Pool {
	return &spec.Pool{InstanceType: machines.InstanceType}
}

// UserDataSecret names the Secret that a pool's machines boot from.
func UserDataSecret(pool *spec.Pool) string {
	if pool.OS == spec.Windows {
		return "windows-user-data"
	}
	return "worker-user-data"
}

// The commands that print what a spec can be told only once the cluster exists.
const (
	FindInfraID = "oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'"
	FindZones   = "oc get nodes -L topology.kubernetes.io/zone"
)
