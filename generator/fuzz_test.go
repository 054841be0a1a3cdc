package generator_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator"
)

func fixtureSpecs(f *testing.F) []string {
	names, _ := filepath.Glob("../fixtures/*/spec*.yaml")
	var specs []string
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(f, err)
		// Rendering a fleet on each try would slow the search a hundredfold.
		if !strings.Contains(string(text), "count: 500") {
			specs = append(specs, string(text))
		}
	}
	return specs
}

func FuzzSpec(f *testing.F) {
	for _, spec := range fixtureSpecs(f) {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		stream, diagnostics := renderText(spec, "")
		if diagnostics.HasErrors() && stream != "" {
			t.Error("a failed render printed objects")
		}
		mustBeYAML(t, stream)
	})
}

func FuzzResourceList(f *testing.F) {
	for _, spec := range fixtureSpecs(f) {
		f.Add("kind: ResourceList\nitems:\n- {kind: Secret, metadata: {name: a, annotations: {virtwave.dev/spec: Workload/shop}}}\n" +
			"functionConfig:\n  " + strings.ReplaceAll(spec, "\n", "\n  "))
	}
	f.Fuzz(func(t *testing.T, list string) {
		var out strings.Builder
		if diagnostics := generator.RunFunction(&out, generator.Options{Stdin: strings.NewReader(list)}); !diagnostics.HasErrors() {
			mustBeYAML(t, out.String())
		}
	})
}

func mustBeYAML(t *testing.T, stream string) {
	for decoder := yaml.NewDecoder(strings.NewReader(stream)); ; {
		if err := decoder.Decode(new(yaml.Node)); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%v in:\n%s", err, stream)
		}
	}
}

// Whether a field is misspelt or holds something that it should not, the answer is a render or a diagnostic.
func TestNoValueInTheWrongPlacePanics(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks every fixture thousands of times")
	}
	names, _ := filepath.Glob("../fixtures/*/spec.yaml")
	for _, name := range names {
		root, err := yaml.ReadFile(name)
		if err != nil {
			continue
		}
		t.Run(filepath.Base(filepath.Dir(name)), func(t *testing.T) {
			t.Chdir(filepath.Dir(name))
			replaceEachValue(root.YNode(), func() {
				spec := root.MustString()
				defer func() {
					if bug := recover(); bug != nil {
						t.Fatalf("%v in:\n%s", bug, spec)
					}
				}()
				generator.Check([]string{"-"}, generator.Options{Stdin: strings.NewReader(spec)})
			})
		})
	}
}

var wrongValues = yaml.MustParse(`[null, "", 0, [null], {}, {x: null}]`).Content()

func replaceEachValue(n *yaml.Node, try func()) {
	for i, original := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			n.Content[i] = yaml.NewStringRNode(original.Value + "x").YNode()
			try()
			n.Content[i] = original
			continue
		}
		for _, n.Content[i] = range wrongValues {
			try()
		}
		n.Content[i] = original
		replaceEachValue(original, try)
	}
}
