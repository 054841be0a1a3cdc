package platform

import (
	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// MachineAPIVersion is the version of MachineSets and of their provider specs.
const MachineAPIVersion = "machine.openshift.io/v1beta1"

// The label that marks a set of Windows machines, and its value.
const (
	OSLabel   = "machine.openshift.io/os-id"
	OSWindows = "Windows"
)

// RoleLabel is on a MachineSet's machines.
const RoleLabel = "machine.openshift.io/cluster-api-machine-role"

// IsWindows takes the labels of a MachineSet's template.
func IsWindows(labels map[string]string) bool { return labels[OSLabel] == OSWindows }

// MachineSets is the platform's part in turning pools into MachineSets, one for each zone.
type MachineSets interface {
	// InfraID is the id that the installer gave the cluster.
	InfraID() string
	// Check checks the pools, of which there is one at least, after the checks that hold on every platform.
	Check()
	// ProviderSpec returns providerSpec.value for a pool's machines in one zone.
	ProviderSpec(pool *spec.Pool, zone string) map[string]any
	// ZoneLabel returns the topology.kubernetes.io/zone of the nodes in one of a pool's zones.
	ZoneLabel(zone string) string
	// Guide says how to find what the MachineSets need of the installed cluster, beside its infraID.
	Guide(*Guide)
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
	return &spec.Pool{MachineSize: machines.MachineSize}
}

// UserDataSecret names the Secret that a pool's machines boot from.
func UserDataSecret(pool *spec.Pool) string {
	if pool.OS == spec.Windows {
		return "windows-user-data"
	}
	return "worker-user-data"
}

// FindInProviderSpec returns the command that prints a dotted field of the providerSpec of the installer's own workers.
func FindInProviderSpec(field string) string {
	return "oc get machinesets.machine.openshift.io -n openshift-machine-api " +
		"-o jsonpath='{.items[0].spec.template.spec.providerSpec.value." + field + "}'"
}

// The commands that print what a spec can be told only once the cluster exists.
const (
	FindInfraID = "oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'"
	FindZones   = "oc get nodes -L topology.kubernetes.io/zone"
)
