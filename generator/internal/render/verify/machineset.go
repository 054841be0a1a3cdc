package verify

import (
	"encoding/json"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

func (p *problems) inMachineSet(set *machinev1.MachineSet) {
	selector, err := metav1.LabelSelectorAsSelector(&set.Spec.Selector)
	p.when(err != nil || !selector.Matches(labels.Set(set.Spec.Template.Labels)), "its selector does not match its template's labels; change both")
	p.when(set.Spec.Replicas != nil && *set.Spec.Replicas < 0, "its replicas are negative; write 0 or more")
	p.inLabels(set.Spec.Template.Spec.Labels)
}

// inProvider checks the providerSpec, which the CRD leaves untyped and whose unknown fields the webhook only warns of.
func (p *problems) inProvider(set *machinev1.MachineSet, o *bundle.Object, diags *diag.List) {
	var written map[string]any
	if value := set.Spec.Template.Spec.ProviderSpec.Value; value == nil || json.Unmarshal(value.Raw, &written) != nil {
		p.when(true, "it has no providerSpec.value; keep that mapping")
		return
	}
	kind := kube.ProviderKind(written)
	known := platforms.ProviderSpecOf(kind.Kind)
	if known == nil {
		return
	}
	if typed := kube.Lookup(kind).Type.New(); Decode(written, typed, false, "the providerSpec of "+o.ID().String(), blame(o), diags) {
		*p = append(*p, known.Problems(typed)...)
	}
}
