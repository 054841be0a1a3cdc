package platform

import (
	"slices"

	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// FinalConfig is install-config as the installer gets it, with the Cluster's patches applied.
type FinalConfig struct {
	Value   any
	Patches []spec.Patch
}

// Read decodes the config as the installer does, which takes a number for text. It reports whether the types fit.
func (f FinalConfig) Read(target any) bool {
	encoded, err := kube.JSON(f.Value)
	return err == nil && yaml.Unmarshal(encoded, target) == nil
}

// PatchedAt returns where the last patch that sets the field under the keys does so, or nil.
func (f FinalConfig) PatchedAt(keys ...string) *document.Node {
	for _, patch := range slices.Backward(f.Patches) {
		if patch.Patch == nil || patch.Target == nil || patch.Target.Kind != kube.InstallConfig.Kind {
			continue
		}
		if set := document.SetByPatch(patch.Patch, keys); set != nil {
			return set
		}
	}
	return nil
}
