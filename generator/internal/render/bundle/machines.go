package bundle

import (
	"encoding/json"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// scaledSets returns the names of the MachineSets that the bundle's autoscalers size.
func (b *Bundle) scaledSets() map[string]bool {
	scaled := map[string]bool{}
	for _, o := range b.Objects {
		if o.ID().Is(kube.MachineAutoscaler) {
			scaled[kube.ValueOf(kube.As[apis.Object[apis.MachineAutoscalerSpec]](o.Body)).Spec.ScaleTargetRef.Name] = true
		}
	}
	return scaled
}

// ownedInMachineSet returns JSON pointers to the fields of a MachineSet that the cluster rewrites.
func ownedInMachineSet(body kube.Body, isScaled bool) (pointers []string) {
	if isScaled {
		pointers = append(pointers, "/spec/replicas")
	}
	template := kube.ValueOf(kube.As[machinev1.MachineSet](body)).Spec.Template
	var value untyped.Map
	_ = json.Unmarshal(kube.ValueOf(template.Spec.ProviderSpec.Value).Raw, &value) // One that cannot be read is reported later.
	// The Machine Config Operator keeps CoreOS boot images up to date, and gives up on a set whose image is put back.
	if provider := platforms.ProviderSpecOf(value); provider != nil && !platform.IsWindows(template.Labels) {
		pointers = append(pointers, "/"+strings.Join(slices.Concat(platform.ProviderPath, provider.ImagePath(value)), "/"))
	}
	return pointers
}
