package kube

import (
	"os"
	"path/filepath"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/outline"
)

func TestEveryOutlineBelongsToAKind(t *testing.T) {
	used := 0
	for kind, row := range table {
		if row.specs == nil {
			continue
		}
		if used++; len(row.specs().Check(map[string]any{"v0": 1})) != 1 {
			t.Errorf("the outline of %s does not list versions", kind)
		}
	}
	if files, _ := outlineFiles.ReadDir("outlines"); len(files)-1 != used {
		t.Errorf("%d kinds have an outline, and there are %d files beside the shared one", used, len(files)-1)
	}
}

// definition is what the test reads of a CRD.
type definition struct {
	Spec struct {
		Versions []struct {
			Name    string
			Storage bool
			Schema  struct{ OpenAPIV3Schema property }
		}
	}
}

type property struct {
	Type                 string
	Enum                 []any
	Minimum              *float64
	Items                *property
	Properties           map[string]property
	AdditionalProperties *property
	IntOrString          bool `json:"x-kubernetes-int-or-string"`
}

// sample returns a value with every field. Samples with successive numbers go through each choice and each type that a field takes.
func (p property) sample(number int) any {
	switch {
	case len(p.Enum) > 0:
		return p.Enum[number%len(p.Enum)]
	case p.Minimum != nil:
		return *p.Minimum
	case p.IntOrString:
		return []any{1, "1"}[number%2]
	case p.Items != nil:
		return []any{p.Items.sample(number)}
	case p.Type != "object":
		return map[string]any{"string": "a", "integer": 1, "number": 0.5, "boolean": true}[p.Type]
	}
	fields := map[string]any{}
	for key, field := range p.Properties {
		fields[key] = field.sample(number)
	}
	if p.AdditionalProperties != nil {
		fields["anyKey"] = p.AdditionalProperties.sample(number)
	}
	return fields
}

// TestOutlinesAgreeWithCRDs needs upstream's CRDs, which are not ours to ship, in the folder that VIRTWAVE_CRDS names.
func TestOutlinesAgreeWithCRDs(t *testing.T) {
	folder := os.Getenv("VIRTWAVE_CRDS")
	if folder == "" {
		t.Skip("VIRTWAVE_CRDS is not set")
	}
	for kind, row := range table {
		if row.specs == nil {
			continue
		}
		t.Run(kind.Kind, func(t *testing.T) {
			for _, version := range readDefinition(t, folder, kind).Spec.Versions {
				if known := row.SpecOutline(version.Name); known != nil {
					compareWithSchema(t, known, version.Schema.OpenAPIV3Schema.Properties["spec"])
				} else if version.Storage {
					t.Errorf("there is no outline of %s, the stored version", version.Name)
				}
			}
		})
	}
}

func readDefinition(t *testing.T, folder string, kind schema.GroupKind) (crd definition) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(folder, kind.Group+"_"+Plural(kind)+".yaml"))
	if err == nil {
		err = yaml.Unmarshal(text, &crd)
	}
	if err != nil || len(crd.Spec.Versions) == 0 {
		t.Fatalf("no CRD: %v", err)
	}
	return crd
}

func compareWithSchema(t *testing.T, known *outline.Outline, spec property) {
	const mostChoices = 12
	for number := range mostChoices {
		if problems := known.Check(spec.sample(number)); len(problems) > 0 {
			t.Fatalf("the CRD takes what the outline does not: %v", problems)
		}
	}
	checkNoLooser(t, known, spec, "spec")
}

// checkNoLooser holds the outline to the CRD's types, down to where it leaves a mapping open.
func checkNoLooser(t *testing.T, known *outline.Outline, p property, path string) {
	wrong := any(true)
	if p.Type == "boolean" {
		wrong = "true"
	}
	if p.Type != "" && len(known.Check(wrong)) == 0 {
		t.Errorf("%s is of type %s, and the outline takes %#v", path, p.Type, wrong)
	}
	if p.Items != nil {
		p = *p.Items
	}
	for key, field := range p.Properties {
		if below := known.At(key); below != nil {
			checkNoLooser(t, below, field, path+"."+key)
		}
	}
}
