// Package platforms is the list of platforms. Nothing else imports a platform's package.
package platforms

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/agent"
	"virtwave.dev/virtwave/generator/internal/platform/aws"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// All has a definition for each entry of spec.Platform.
var All = []platform.Definition{aws.Definition, agent.Definition}

// NewLoader returns a Loader with these settings that applies each platform's defaults.
func NewLoader(settings spec.Loader) *spec.Loader {
	settings.ResolvePlatform = func(c *spec.Cluster) { Of(c).Resolve() }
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

// ProviderSpecOf describes a MachineSet's providerSpec.value, by its kind. It is nil if no platform has that kind.
func ProviderSpecOf(kind string) *platform.ProviderSpec {
	for _, definition := range All {
		if definition.ProviderSpec != nil && definition.ProviderSpec.Kind == kind {
			return definition.ProviderSpec
		}
	}
	return nil
}

// ZoneOf returns the zone of a MachineSet of any platform, or "".
func ZoneOf(machineSet map[string]any) string {
	value := platform.ProviderSpecIn(machineSet)
	kind, _ := value["kind"].(string)
	if known := ProviderSpecOf(kind); known != nil {
		return known.Zone(value)
	}
	return ""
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
