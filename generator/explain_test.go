package generator_test

import (
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator"
)

// An unknown field is put into every mapping of each fixture.
func TestUnknownFieldNamesACommandThatListsTheFields(t *testing.T) {
	paths, _ := filepath.Glob("../fixtures/*/spec.yaml")
	topics := map[string]bool{}
	for _, path := range paths {
		root, err := yaml.ReadFile(path)
		if err != nil {
			continue
		}
		addEverywhere(root.YNode(), "qqqqq")
		text, _ := root.String()
		for _, d := range generator.Check([]string{"-"}, generator.Options{Stdin: strings.NewReader(text)}) {
			if _, topic, found := strings.Cut(d.Message, "run `virtwave explain "); found && d.Rule == "unknown-field" {
				topics[strings.TrimSuffix(topic, "`")] = true
			}
		}
	}
	for topic := range topics {
		if text, err := generator.Explain(topic); err != nil || !strings.Contains(text, "FIELDS:") {
			t.Errorf("explain %s lists no fields: %v", topic, err)
		}
	}
	if len(topics) < 50 {
		t.Errorf("only these were tried: %v", topics)
	}
}

func addEverywhere(n *yaml.Node, key string) {
	for _, child := range n.Content {
		addEverywhere(child, key)
	}
	if n.Kind == yaml.MappingNode {
		n.Content = append(n.Content, yaml.NewStringRNode(key).YNode(), &yaml.Node{Kind: yaml.MappingNode})
	}
}
