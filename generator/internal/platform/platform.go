// Package platform says what the other stages need from the place where a cluster runs, and holds what platforms
// share. Each platform is a folder below this one, and package platforms picks a Cluster's.
package platform

import (
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Definition is what is known of a platform without any Cluster. Each platform's package exports one.
type Definition struct {
	// Keys are its entries under spec.platform.
	Keys []string
	// New returns the platform of a Cluster that has one of the Keys.
	New func(*spec.Cluster) Platform
	// ProviderSpec is nil if the platform has no MachineSets.
	ProviderSpec *ProviderSpec
	// PoolFields are the dotted fields of a pool that it reads, of those that some platforms do not.
	// Those of spec.MachineSize hold for controlPlane and workers too.
	PoolFields []string
	// DiskTypes are the values of a pool's disk.type.
	DiskTypes []string
	// ExclusiveClass describes a storage class of the platform's whose volumes attach to one node, as in
	// "an EBS class", and returns "" for any other. It is nil if the platform brings no classes.
	ExclusiveClass func(class string) string
	// InstallFields outlines its sections of install-config, and takes anything elsewhere.
	InstallFields func() *outline.Outline
}

// Platform is the place where one Cluster runs. Its checks report to that Cluster's diagnostics.
// Only Files and Guide may rely on the spec having passed them. Embed Base for what does not apply.
type Platform interface {
	// Resolve applies the platform's defaults while the spec is loaded, before its pools are divided among zones.
	Resolve()
	Traits() Traits
	// Hardware describes a pool's machines.
	Hardware(*spec.Pool) Hardware

	// Check checks the platform's own entry, whatever is rendered.
	Check()
	// CheckOperator checks what one of the Cluster's operators needs of this platform.
	CheckOperator(key string, settings *spec.Operator)
	// CheckInstall runs if the spec has install configs, once they are patched and after the checks that hold on every platform.
	CheckInstall(*Checker)

	// Install returns the platform's part of the install configs.
	Install() Install
	// Files returns what else it puts in the installer's folder.
	Files() []File
	// Guide writes the README's steps up to the login, for a cluster that has install configs or is managed.
	Guide(*Guide)

	// Join is nil unless hosts join the cluster once it runs.
	Join() Join
	// MachineSets is nil unless the Cluster's pools are rendered as MachineSets.
	MachineSets() MachineSets
	// ManagedPools is nil unless a service makes the pools instead.
	ManagedPools() *ManagedPools
}

// Traits are the plain facts that shared checks and builders turn on. The zero value asks nothing special.
type Traits struct {
	// Name is what messages call the platform, such as AWS.
	Name string

	// OneArchitecture is set where one image boots the control plane and the workers.
	OneArchitecture bool
	// OnlyAMD64AndARM64 rules out the other architectures.
	OnlyAMD64AndARM64 bool
	// GPUType is an instance type to suggest for NVIDIA's operator. Without one, the spec cannot tell which machines have a GPU.
	GPUType string
	// StorageSize is machines to suggest for ODF, as in "a type such as m5.4xlarge".
	StorageSize string

	// HasVIPs is set if the cluster holds the addresses of its API and router itself.
	HasVIPs bool
	// OnlyIPv4 rules out IPv6 and dual stack.
	OnlyIPv4 bool
	// MaxHostPrefix is the longest prefix that its installer gives a node's pods, if shorter than OVN's own limit.
	MaxHostPrefix int
	// DropsOVNConfig is set where install-config's ovnKubernetesConfig does not reach the cluster, up to 4.22.
	DropsOVNConfig bool
	// VXLANPort is the port of the Windows overlay, on a platform that needs another than the usual one.
	VXLANPort uint32
	// HasEdgePools lets install-config have a compute pool of that name.
	HasEdgePools bool
	// OnlyOverlayNetworks is set where VMs cannot be bridged to the nodes' network.
	OnlyOverlayNetworks bool

	// BlockClass is the storage class whose volumes can follow a pod to another node, or "" if disks are local.
	BlockClass string
	// DefaultStorage names what backs the default class, such as EBS, if its volumes attach to one node.
	DefaultStorage string
	// OwnOperators are the keys of the known operators that run on no other platform.
	OwnOperators []string

	// ManifestDir is the folder that its installer reads extra manifests from, if that is not manifests.
	ManifestDir string
}

// Hardware is what is known of a kind of machine. What is not known is zero.
type Hardware struct {
	Architecture string
	// Memory is in bytes.
	CPUs, Memory int64
	// IsMetal is set for a whole server, and RunsVMs for whatever can run KVM.
	IsMetal, RunsVMs bool
	// Neither HasNVIDIA nor LacksNVIDIA is set for a type that is newer than virtwave.
	HasNVIDIA, LacksNVIDIA bool
}

// Base does nothing. On its own it stands for the platform of a spec that gives none.
type Base struct{}

func (Base) Resolve()                             {}
func (Base) Traits() Traits                       { return Traits{} }
func (Base) Hardware(*spec.Pool) Hardware         { return Hardware{} }
func (Base) Check()                               {}
func (Base) CheckOperator(string, *spec.Operator) {}
func (Base) CheckInstall(*Checker)                {}
func (Base) Files() []File                        { return nil }
func (Base) Guide(*Guide)                         {}
func (Base) Join() Join                           { return nil }
func (Base) MachineSets() MachineSets             { return nil }
func (Base) ManagedPools() *ManagedPools          { return nil }

// Install gives platform none, so that patches are not blamed for the platform that the spec lacks.
func (Base) Install() Install {
	type section struct {
		None struct{} `json:"none"`
	}
	return Sections(section{}, struct{}{}, struct{}{})
}
