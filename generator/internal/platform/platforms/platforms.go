// Package platforms is the list of platforms. Nothing else imports a platform's package.
package platforms

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/agent"
	"virtwave.dev/virtwave/generator/internal/platform/aws"
	"virtwave.dev/virtwave/generator/internal/platform/azure"
	"virtwave.dev/virtwave/generator/internal/platform/gcp"
	"virtwave.dev/virtwave/generator/internal/platform/vsphere"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// All has a definition for each entry of spec.Platform.
var All = []platform.Definition{aws.Definition, azure.Definition, gcp.Definition, vsphere.Definition, agent.Definition}

// NewLoader returns a Loader with these settings that applies each platform's defaults.
func NewLoader(settings spec.Loader) *spec.Loader {
	settings.ResolvePlatform = func(c *spec.Cluster) {
		on := Of(c)
		on.Resolve()
		for _, machines := range []*spec.InstallPool{&c.Spec.ControlPlane, &c.Spec.Workers} {
			machines.Architecture = on.Hardware(platform.AsPool(*machines)).Architecture
		}
	}
	return &settings
}

// KeyOf returns the Cluster's entry under spec.platform: the first if it has several, and "" if it has none.
func KeyOf(c *spec.Cluster) string { return cmp.Or(c.Spec.Platform.Given()...) }

// DefinitionOf returns the definition of the Cluster's platform. If the spec gives none, it is one that does nothing.
func DefinitionOf(c *spec.Cluster) platform.Definition {
	key := KeyOf(c)
	for _, definition := range All {
		if slices.Contains(definition.Keys, key) {
			return definition
		}
	}
	return platform.Definition{New: func(*spec.Cluster) platform.Platform { return platform.Base{} }}
}

// Of returns the Cluster's platform. It is never nil.
func Of(c *spec.Cluster) platform.Platform { return DefinitionOf(c).New(c) }

// Keys returns the entries that spec.platform may have.
func Keys() (keys []string) {
	for _, definition := range All {
		keys = append(keys, definition.Keys...)
	}
	return keys
}

// KeysWithPools returns those of the platforms that have MachineSets.
func KeysWithPools() (keys []string) {
	for _, definition := range All {
		if definition.ProviderSpec != nil {
			keys = append(keys, definition.Keys...)
		}
	}
	return keys
}

// KeysWithPoolField returns those of the platforms that have a dotted field among their PoolFields.
func KeysWithPoolField(field string) (keys []string) {
	for _, definition := range All {
		if slices.Contains(definition.PoolFields, field) {
			keys = append(keys, definition.Keys...)
		}
	}
	return keys
}

// ForeignPoolFields returns the dotted fields of a pool that only other platforms than the Cluster's read.
func ForeignPoolFields(c *spec.Cluster) (fields []string) {
	own := DefinitionOf(c).PoolFields
	for _, definition := range All {
		fields = append(fields, definition.PoolFields...)
	}
	slices.Sort(fields)
	return slices.DeleteFunc(slices.Compact(fields), func(field string) bool { return slices.Contains(own, field) })
}

// ProviderSpecOf describes a MachineSet's providerSpec.value. It is nil if no platform has that value's kind.
func ProviderSpecOf(value map[string]any) *platform.ProviderSpec {
	for _, definition := range All {
		if definition.ProviderSpec != nil && value["kind"] == definition.ProviderSpec.Kind {
			return definition.ProviderSpec
		}
	}
	return nil
}

// NormaliseMachineSet rewrites the providerSpec of a MachineSet of any platform as the Machine API reads it.
func NormaliseMachineSet(machineSet map[string]any) {
	value := platform.ProviderSpecIn(machineSet)
	if known := ProviderSpecOf(value); known != nil {
		known.Normalise(value)
	}
}

// ExclusiveClass describes a storage class whose volumes attach to one node, as in "an EBS class", and returns ""
// for any other. It asks every platform, since a Workload need not name its Cluster.
func ExclusiveClass(class string) (description string) {
	for _, definition := range All {
		if definition.ExclusiveClass != nil {
			description = cmp.Or(description, definition.ExclusiveClass(class))
		}
	}
	return description
}
