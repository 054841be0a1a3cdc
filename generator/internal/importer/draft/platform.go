package draft

import (
	"maps"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// Importer says how the clusters of one platform are read. Each platform's import package exports one.
type Importer struct {
	// Key is the platform's entry in an install config, in metadata.json and under spec.platform.
	Key string
	// New returns the reader of one cluster.
	New func(*Cluster) Platform

	// The rest is only for a platform that has MachineSets.

	// Name is what messages call it.
	Name string
	// Required are the fields under Key that cannot be left to a patch.
	Required []string
	// Holds reports whether a MachineSet's providerSpec could be that of the cluster with this install config.
	Holds func(install, providerSpec Fields) bool
	// HasAgent is set if an agent can install it too. A cluster with an agent-config is then the fallback's.
	HasAgent bool
	// WithholdLogins, if set, gives the platform's own logins in an install config the names that its builder uses.
	WithholdLogins func(install Fields)
}

// Cluster is a draft of kind Cluster, and the files that it comes from. Any of those may be nil.
type Cluster struct {
	*Spec
	Install, Agent, Metadata Fields
	InfraID                  string
	Sets                     []*MachineSet
}

// MachineSet is what a platform is told of one.
type MachineSet struct {
	// ProviderSpec is its providerSpec.value.
	ProviderSpec Fields
	Zone         string
	IsWindows    bool
	// Pool is its key under pools, once those are described.
	Pool string
}

// Platform is the platform's part in importing one cluster. Embed Base for what does not apply.
type Platform interface {
	// CompleteInstall converts, in place, what the installer would convert in the platform's part of its config.
	CompleteInstall(config Fields)
	// Describe sets the platform's entry and whatever else only it can read. It sets Version if the files need a late one.
	Describe(*spec.ClusterSpec)
	// DescribePool reads a providerSpec. It leaves out what differs by zone, so that one pool's sets come out equal.
	DescribePool(*MachineSet, *spec.Pool)
	// Finish edits the draft's Body once that is written: shorthands, and what a typed value cannot say.
	Finish()

	// Align takes what makes no difference out of a rendered document of that kind and its source.
	Align(kind string, got, want Fields)
	// Refit may change the draft's named fields to suit a rendered document, and reports whether it did.
	Refit(kind string, got Fields) bool
	// Drop may give up, in its own way, the field at a path that a trial refused, and reports whether it did.
	Drop(path string) bool
}

// Base has the methods of Platform that not every platform needs. They do nothing.
type Base struct{}

func (Base) DescribePool(*MachineSet, *spec.Pool) {}
func (Base) Finish()                              {}
func (Base) Align(string, Fields, Fields)         {}
func (Base) Refit(string, Fields) bool            { return false }
func (Base) Drop(string) bool                     { return false }

// PoolSections returns a platform's mapping in an install config's control plane, and then in each compute pool. Any may be nil.
func PoolSections(install Fields, key string) (sections []Fields) {
	for _, pool := range append([]Fields{Map(install, "controlPlane")}, Maps(install, "compute")...) {
		sections = append(sections, Map(pool, "platform", key))
	}
	return sections
}

// DecodePools decodes those of the control plane and the workers.
func DecodePools[T any](install Fields, key string) (masters, workers T) {
	sections := append(PoolSections(install, key), nil)
	return Decode[T](sections[0]), Decode[T](sections[1])
}

// OwnTags returns those of a MachineSet's tags that the platform does not give it.
func OwnTags(shared, all map[string]string) map[string]string {
	own := maps.Clone(all)
	maps.DeleteFunc(own, func(key, value string) bool {
		given, isShared := shared[key]
		return isShared && given == value
	})
	return own
}

// ListVIPs gives the VIPs in a platform's section the names that they have had since 4.12.
func ListVIPs(section Fields) {
	Rename(section, "apiVIP", "apiVIPs", Listed)
	Rename(section, "ingressVIP", "ingressVIPs", Listed)
}
