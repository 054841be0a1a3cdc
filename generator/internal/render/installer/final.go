package installer

import (
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// finalConfig has no value for a Cluster that is not installed from here.
func finalConfig(c *spec.Cluster, documents []*bundle.Document) platform.FinalConfig {
	for _, document := range documents {
		if document.Kind == kindInstallConfig {
			return platform.FinalConfig{Value: document.Value, Patches: c.Spec.Patches}
		}
	}
	return platform.FinalConfig{}
}
