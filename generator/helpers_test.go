package generator_test

import (
	"bytes"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

// workload wraps lines of a spec's body in a header.
func workload(body ...string) string {
	return "apiVersion: virtwave.dev/v1alpha1\nkind: Workload\nmetadata: {name: shop}\nspec:\n  " + strings.Join(body, "\n  ") + "\n"
}

func renderText(spec, selection string) (string, generator.Diagnostics) {
	var out bytes.Buffer
	diagnostics := generator.Render(&out, []string{"-"}, generator.Options{Stdin: strings.NewReader(spec), Select: selection})
	return out.String(), diagnostics
}

func mustRender(t testing.TB, spec string) string {
	t.Helper()
	out, diagnostics := renderText(spec, "")
	if diagnostics.HasErrors() {
		t.Fatalf("%s\nin:\n%s", lines(diagnostics), spec)
	}
	return out
}

// objectsIn decodes a stream as Kubernetes does, by YAML 1.1, and keys it by kind, namespace and name.
func objectsIn(t testing.TB, stream string) map[string]map[string]any {
	t.Helper()
	objects := map[string]map[string]any{}
	for text := range strings.SplitSeq("\n"+stream, "\n---\n") {
		var object map[string]any
		must(t, yaml.UnmarshalStrict([]byte(text+"\n"), &object))
		if object == nil {
			continue
		}
		metadata := object["metadata"].(map[string]any)
		namespace, _ := metadata["namespace"].(string)
		key := object["kind"].(string) + "/" + namespace + "/" + metadata["name"].(string)
		if objects[key] != nil {
			t.Fatalf("%s appears twice", key)
		}
		objects[key] = object
	}
	return objects
}
