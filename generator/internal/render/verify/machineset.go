package verify

import (
	"encoding/json"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// providerFindings checks the providerSpec, which the CRD leaves untyped and whose unknown fields the webhook only warns of.
func providerFindings(set *machinev1.MachineSet, o *bundle.Object, diags *diag.List) (findings []admission.Finding) {
	var written map[string]any
	if value := set.Spec.Template.Spec.ProviderSpec.Value; value == nil || json.Unmarshal(value.Raw, &written) != nil {
		return []admission.Finding{{Rule: diag.InvalidObject, Message: "it has no providerSpec.value; keep that mapping"}}
	}
	kind := kube.ProviderKind(written)
	known := platforms.ProviderSpecOf(kind.Kind)
	if known == nil {
		return nil
	}
	if typed := kube.Lookup(kind).Type.New(); Decode(written, typed, false, "the providerSpec of "+o.ID().String(), blame(o), diags) {
		for _, problem := range known.Problems(typed) {
			findings = append(findings, admission.Finding{Rule: diag.InvalidObject, Message: problem})
		}
	}
	return findings
}
