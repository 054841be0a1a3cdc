package krm

import "virtwave.dev/virtwave/generator/internal/diag"

// These mirror the KRM function specification. kyaml's own are in a package that links a template engine
// and an OpenAPI validator, which every run would pay to start.
type resourceList struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Results    []result `json:"results,omitempty"`
}

type result struct {
	Message     string            `json:"message"`
	Severity    string            `json:"severity"`
	ResourceRef resourceRef       `json:"resourceRef"`
	Field       fieldRef          `json:"field,omitzero"`
	Tags        map[string]string `json:"tags"`
}

type resourceRef struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
}

type fieldRef struct {
	Path string `json:"path"`
}

func (c *Call) results(found []diag.Diagnostic) []result {
	var results []result
	for _, d := range found {
		severity := string(d.Rule.Severity)
		if d.Rule.Severity == diag.Note {
			severity = "info"
		}
		results = append(results, result{
			Message:     d.Message + " [" + d.Rule.ID + "]",
			Severity:    severity,
			ResourceRef: resourceRef{c.Config.GetApiVersion(), c.Config.GetKind(), c.Config.GetName()},
			Field:       fieldRef{d.Path},
			Tags:        map[string]string{"rule": d.Rule.ID},
		})
	}
	return results
}
