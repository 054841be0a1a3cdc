package handwritten

import (
	"fmt"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func load(t *testing.T, body string) spec.Spec {
	t.Helper()
	text := "{apiVersion: " + spec.APIVersion + ", kind: Workload, metadata: {name: shop}, spec: {" + body + "}}"
	loader := platforms.NewLoader(spec.Loader{Diags: &diag.List{}, Stdin: strings.NewReader(text)})
	specs := loader.Paths([]string{"-"})
	if len(specs) != 1 {
		t.Fatalf("%s: %v", body, loader.Diags.Sorted())
	}
	return specs[0]
}

func rules(s spec.Spec) (ids []string) {
	for _, d := range s.Head().Diags.Sorted() {
		ids = append(ids, d.Rule.ID)
	}
	return ids
}

func TestResources(t *testing.T) {
	layers := []bundle.Layer{{Name: "first", Wave: 1}, {Name: "usual", Wave: 3}, {Name: "last", Wave: 5}}
	inWave := func(wave string) string {
		return "kind: Pod, metadata: {name: a, annotations: {argocd.argoproj.io/sync-wave: " + wave + "}}"
	}
	// An object is given as namespace:layer:wave, after the rules that it breaks.
	for fields, want := range map[string]string{
		"kind: Pod, metadata: {name: a}":                        "shop:usual:3",
		"kind: Pod, metadata: {name: a, namespace: far}":        "far:usual:3",
		"kind: Namespace, metadata: {name: a}":                  ":usual:3",
		inWave("'-9'"):                                          "shop:first:-9",
		inWave("'4'"):                                           "shop:usual:4",
		inWave("'5'"):                                           "shop:last:5",
		inWave("5"):                                             "unquoted-string",
		"kind: Pod, metadata: {generateName: a}":                "invalid-resource",
		"kind: Pod, metadata: {name: a}, a: off, b: 'off'":      "ambiguous-boolean shop:usual:3",
		"kind: Secret, metadata: {name: a}, stringData: {a: b}": "literal-secret shop:usual:3",
		"kind: Secret, metadata: {name: a}, data: {}":           "shop:usual:3",
	} {
		s := load(t, "resources: [{apiVersion: v1, "+fields+"}]")
		objects := Resources(s, "shop", layers, layers[1], s.Head().Diags)
		got := rules(s)
		for _, o := range objects {
			got = append(got, fmt.Sprintf("%s:%s:%d", o.Body.GetNamespace(), o.Layer.Name, o.Wave))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestTargetsMatchWholeNames(t *testing.T) {
	for pattern, want := range map[string]string{
		"":       "web web-1 my-db db",
		"web":    "web",
		"web|db": "web db",
		"web.*":  "web web-1",
		"*":      "invalid-patch",
		"a)|(b":  "invalid-patch",
	} {
		s := load(t, "patches: [{target: {kind: Pod, name: '"+pattern+"'}, patch: {}}]")
		patches := NewPatches(s.Head().Diags).ForSpec(s.Shared().Patches)
		got := rules(s)
		for _, name := range []string{"web", "web-1", "my-db", "db"} {
			if len(patches) > 0 && patches[0].Matches("Pod", name) {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", pattern, got, want)
		}
	}
}
