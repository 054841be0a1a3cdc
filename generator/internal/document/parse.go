package document

import (
	"bytes"
	"errors"
	"io"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Parse returns the documents in text, leaving out empty ones. It reports false if any could not be read.
func Parse(text []byte, origin *Origin, diags *diag.List) ([]*Node, bool) {
	var documents []*Node
	var expansion expansion
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return documents, true
		} else if err != nil {
			reportSyntax(err, text, origin, diags)
			return nil, false
		}
		root := expansion.convert(parsed.Content[0], origin, diags)
		if root == nil {
			return nil, false
		}
		if root.Kind != Null {
			documents = append(documents, root)
		}
	}
}

// FromYAML converts a document that is already parsed. It returns nil if that is past a limit.
func FromYAML(parsed *yaml.Node, origin *Origin, diags *diag.List) *Node {
	return new(expansion).convert(parsed, origin, diags)
}
