package render

import (
	"strings"
	"sync"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// admissionOn gathers what a Cluster's spec says of the cluster that admits objects. c may be nil.
func admissionOn(c *spec.Cluster) admission.Cluster {
	if c == nil || c.Unusable {
		return admission.Cluster{}
	}
	on := admission.Cluster{Release: c.Spec.Release}
	if c.Spec.Has("architecture") {
		on.DefaultArchitecture = c.Spec.Architecture
	}
	var answers sync.Map
	on.TurnsOn = func(gate string) bool {
		answer, isKnown := answers.Load(gate)
		if !isKnown {
			answer = turnsOn(c, gate)
			answers.Store(gate, answer)
		}
		return answer.(bool)
	}
	return on
}

// turnsOn looks for the gate's name wherever the operator can be configured: as a field that is true, or in any text,
// as in the JSON patch that an annotation hands on to KubeVirt.
func turnsOn(c *spec.Cluster, gate string) bool {
	return c.Spec.Configures(func(n *document.Node) bool {
		return strings.EqualFold(n.Key, gate) && n.Plain() != false || strings.Contains(strings.ToLower(n.Text), strings.ToLower(gate))
	})
}
