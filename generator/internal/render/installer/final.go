package installer

import (
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// CheckFinal has the platform check install-config once it is patched, since a patch may cause a problem or cure one.
func CheckFinal(c *spec.Cluster, documents []*bundle.Document) {
	if config := finalConfig(c, documents); config.Value != nil && len(c.Spec.Platform.Given()) == 1 {
		platforms.Of(c).CheckFinalConfig(config)
	}
}

// finalConfig has no value for a Cluster that is not installed from here.
func finalConfig(c *spec.Cluster, documents []*bundle.Document) platform.FinalConfig {
	for _, document := range documents {
		if document.Kind == kindInstallConfig {
			return platform.FinalConfig{Value: document.Value, Patches: c.Spec.Patches}
		}
	}
	return platform.FinalConfig{}
}
