package generator

import (
	"encoding/json"
	"io"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/output/graph"
	"virtwave.dev/virtwave/generator/internal/reference"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/schemas"
)

// Explain describes a field, such as workload.spec.vms.memory, or a rule id.
func Explain(topic string) (string, error) { return embeddedSchema().Explain(topic) }

// ExplainTopics lists what Explain takes that begins with start, one level of fields at a time.
func ExplainTopics(start string) []string { return embeddedSchema().Topics(start) }

func embeddedSchema() *reference.Schema {
	var schema reference.Schema
	_ = json.Unmarshal([]byte(schemas.JSON()), &schema) // It was generated from this type.
	return &schema
}

// Graph draws the specs' Applications, waves and objects: as a Mermaid flowchart if format is "mermaid", else as a tree for a terminal.
func Graph(w io.Writer, paths []string, format string, options Options) Diagnostics {
	var diags diag.List
	bundles := render.Specs(options.loader(&diags).Paths(paths), render.Request{}, &diags)
	if !diags.HasErrors() {
		draw := graph.Tree
		if format == "mermaid" {
			draw = graph.Mermaid
		}
		_, err := io.WriteString(w, draw(bundles))
		reportWrite(err, "<stdout>", &diags)
	}
	return export(&diags)
}
