package verify

import (
	"reflect"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// providerFindings checks the providerSpec, which the CRD leaves untyped and whose unknown fields the webhook only warns of.
func providerFindings(set *machinev1.MachineSet, o *bundle.Object, diags *diag.List) (findings []admission.Finding) {
	var written map[string]any
	if value := set.Spec.Template.Spec.ProviderSpec.Value; value == nil || kube.Unmarshal(value.Raw, &written) != nil {
		return []admission.Finding{{Rule: diag.InvalidObject, Message: "it has no providerSpec.value; keep that mapping"}}
	}
	known := platforms.ProviderSpecOf(written)
	if known == nil {
		return nil
	}
	d := &decoder{name: "the providerSpec of " + o.ID().String(), at: blame(o), diags: diags}
	if o.Handwritten && !known.IsStrict {
		known.Normalise(written)
		d.unknownRule = diag.UnknownProviderField
	}
	if typed := reflect.New(known.Type).Interface(); d.decode(written, typed, false) {
		for _, problem := range known.Problems(typed) {
			findings = append(findings, admission.Finding{Rule: diag.InvalidObject, Message: problem})
		}
		if known.Failures != nil && findings == nil {
			for _, failure := range known.Failures(typed) {
				findings = append(findings, admission.Finding{Rule: diag.MachinesFail, Message: failure})
			}
		}
	}
	if problem := known.WindowsNameProblem(set.Name); problem != "" && o.Handwritten && platform.IsWindows(set.Spec.Template.Labels) {
		findings = append(findings, admission.Finding{Rule: diag.WindowsPool, Message: problem + "; shorten it"})
	}
	return findings
}
