package spec

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// Cluster describes an OpenShift cluster: how it is installed, and the machines and operators added to it.
type Cluster struct {
	Header
	// The cluster and what runs on it.
	Spec ClusterSpec `json:"spec" required:"true"`

	// Workloads are the specs that spec.workloads names. It is empty for a Cluster that was only reached through a Workload.
	Workloads []*Workload `json:"-"`
}

// Shared implements Spec.
func (c *Cluster) Shared() *Common { return &c.Spec.Common }

// The values of distribution.
const (
	OCP     = "ocp"
	OKD     = "okd"
	ROSA    = "rosa"
	ROSAHCP = "rosa-hcp"
)

// ClusterSpec is the body of a Cluster.
type ClusterSpec struct {
	Common
	// Set it to false for a cluster that others run. The spec then says what is there, and renders only what delivers its workloads. Default true.
	Managed *bool `json:"managed,omitempty"`
	// Which OpenShift this is. Default ocp.
	Distribution string `json:"distribution,omitempty" enum:"ocp,okd,rosa,rosa-hcp"`
	// The OpenShift version in quotes, such as "4.17", or a full release string.
	Version string `json:"version" required:"true"`
	// OpenSSH public keys for the nodes' core user, and for the VMs of Workloads that name this Cluster.
	SSHKeys []string `json:"sshKeys,omitempty"`
	// Where the cluster runs: exactly one entry. With managed: false it may be left out.
	Platform Platform `json:"platform" required:"true"`

	Install

	// Machines added after the install, by name.
	Pools map[string]*Pool `json:"pools,omitempty"`
	// Operators to install, by name: virtualization, odf, lvms, metallb, oadp, remediation, gpu, nfd, windows, efs, nmstate, gitops, or any other with package and channel.
	Operators map[string]*Operator `json:"operators,omitempty"`
	// For a disconnected cluster: the index images that operators come from, by a name of yours. The default catalogs are turned off.
	Catalogs map[string]string `json:"catalogs,omitempty"`
	// The release to take the cluster to. Its nodes reboot one by one.
	Upgrade *Upgrade `json:"upgrade,omitempty"`
	// Bridges on the nodes, by name. They bring the nmstate operator.
	Bridges map[string]*NodeBridge `json:"bridges,omitempty"`
	// The networks that VMs can name.
	VMNetworks map[string]*VMNetwork `json:"vmNetworks,omitempty"`
	// A network of its own for live migration.
	MigrationNetwork *MigrationNetwork `json:"migrationNetwork,omitempty"`
	// PCI devices that VMs can be given, by a name of yours. Adding, changing or removing one reboots the nodes.
	HostDevices map[string]*HostDevice `json:"hostDevices,omitempty"`
	// The storage that VMs get by default. The odf and lvms operators imply it.
	Storage Storage `json:"storage,omitzero"`
	// Set it to false to leave out the argocd layer, if Argo CD's health checks and RBAC are managed elsewhere. Default true.
	ConfigureArgoCD *bool `json:"configureArgoCD,omitempty"`
	// Workload specs whose root Applications become this tree's last wave. Of one with targets, those that name this Cluster.
	Workloads []string `json:"workloads,omitempty"`

	// Release is Version, parsed. It is zero if that is malformed.
	Release Version `json:"-"`
	// ControlPlaneRunsVMs is set where its nodes are workers too.
	ControlPlaneRunsVMs bool `json:"-"`
	// AllPools are the pools, sorted by key.
	AllPools []*Pool `json:"-"`
}

// IsService reports whether the distribution is a service, which installs the cluster and makes its machines.
func (s *ClusterSpec) IsService() bool { return s.Distribution == ROSA || s.Distribution == ROSAHCP }

// IsUnmanaged reports whether others run the cluster, so that the spec only describes it.
func (s *ClusterSpec) IsUnmanaged() bool { return s.Managed != nil && !*s.Managed }

// HasWindowsPool reports whether any pool runs Windows.
func (s *ClusterSpec) HasWindowsPool() bool {
	return slices.ContainsFunc(s.AllPools, func(pool *Pool) bool { return pool.OS == Windows })
}

// HasLinuxPool reports whether any pool does not.
func (s *ClusterSpec) HasLinuxPool() bool {
	return slices.ContainsFunc(s.AllPools, func(pool *Pool) bool { return pool.OS != Windows })
}

// Toggle lets a setting that has details be written as true or false.
type Toggle struct {
	Enabled *bool `json:"-" form:"bool"`
}

func (t Toggle) isOff() bool { return t.Enabled != nil && !*t.Enabled }

// Storage is the default storage of VMs.
type Storage struct {
	// The storage class. Default with odf: its class for VMs; else with lvms: lvms-vg1.
	Class string `json:"class,omitempty"`
	// Whether the class can be ReadWriteMany, which live migration needs. Default true for the classes of odf and efs, and false for those of lvms.
	RWX *bool `json:"rwx,omitempty"`
}

// SetsUpArgoCD reports whether the Cluster gives its Argo CD health checks too.
func (s *ClusterSpec) SetsUpArgoCD() bool { return s.GrantsRights() && !s.IsUnmanaged() }

// GrantsRights reports whether the Cluster gives its Argo CD the roles that it lacks.
// Another cluster's Argo CD brings its own credentials, and is not configured from here.
func (s *ClusterSpec) GrantsRights() bool {
	return s.GitOps != nil && s.GitOps.Server == kube.InCluster && *s.ConfigureArgoCD
}
