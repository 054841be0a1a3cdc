package generator_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/reference"
	"virtwave.dev/virtwave/generator/internal/reference/schemagen"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	schema, err := schemagen.Generate("internal/spec")
	must(t, err)
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	must(t, encoder.Encode(schema))
	compareGoldenText(t, "../schemas/virtwave.schema.json", text.String())
	compareGoldenText(t, "../docs/workload-reference.md", schema.KindPage("Workload"))
	compareGoldenText(t, "../docs/cluster-reference.md", schema.KindPage("Cluster"))
	compareGoldenText(t, "../docs/rules.md", reference.RulesPage())

	for name, definition := range schema.Definitions {
		for key, field := range definition.Properties {
			if definition.Description != "" && strings.TrimSuffix(field.Description, " Required.") == "" {
				t.Errorf("%s.%s has no doc comment", name, key)
			}
		}
	}
}

func TestSchemaAgreesWithTheDecoder(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../schemas/virtwave.schema.json")
	must(t, err)
	validate := func(text string) error {
		var value any
		must(t, yaml.Unmarshal([]byte(text), &value))
		return schema.Validate(value)
	}
	rendered, _ := filepath.Glob("../fixtures/*/want")
	for _, dir := range rendered {
		text, err := os.ReadFile(filepath.Join(dir, "..", "spec.yaml"))
		if os.IsNotExist(err) {
			continue
		}
		if err := validate(string(text)); err != nil {
			t.Errorf("the schema refuses the spec of %s: %v", dir, err)
		}
	}
	for _, wrong := range []string{
		workload("vms: {a: {memroy: 1Gi}}"), workload("vms: {a: {cpu: two}}"), workload("vms: {a: {os: plan9}}"), workload("pools: {}"),
		workload("vms: [a]"), strings.Replace(workload("vms: {}"), "Workload", "Cluster", 1), strings.Replace(workload("vms: {}"), "Workload", "Pod", 1),
	} {
		if validate(wrong) == nil {
			t.Errorf("the schema accepts:\n%s", wrong)
		}
	}
}
