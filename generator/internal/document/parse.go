package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Parse returns the documents in text, leaving out empty ones. It reports false if any could not be read.
func Parse(text []byte, origin *Origin, diags *diag.List) ([]*Node, bool) {
	// Parsing millions of values takes many seconds, so they are estimated first.
	separators := 0
	for _, separator := range []byte("\n,[{") {
		separators += bytes.Count(text, []byte{separator})
	}
	if separators > maxNodes {
		diags.Add(diag.LimitExceeded, diag.Location{File: origin.Name}, "the file is past the limit of %d lines, commas and brackets; split it", maxNodes)
		return nil, false
	}
	var documents []*Node
	var expansion expansion
	decoder := yaml.NewDecoder(bytes.NewReader(forTheParser(text)))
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

var jsonEscape = lazy.Regexp(`\\(?:u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|.)`)

// forTheParser respells what YAML 1.2 allows and the parser does not: a byte order mark where files were joined,
// its version directive, and two of JSON's escapes.
// Only in JSON is every backslash an escape. A JSON decoder would lose the positions that findings point at.
func forTheParser(text []byte) []byte {
	if mark := []byte("\n\ufeff"); bytes.Contains(text, mark) {
		text = bytes.ReplaceAll(text, mark, mark[:1])
	}
	if rest, found := bytes.CutPrefix(text, []byte("%YAML 1.2")); found {
		return append([]byte("%YAML 1.1"), rest...)
	}
	if !json.Valid(text) {
		return text
	}
	return jsonEscape().ReplaceAllFunc(text, func(escape []byte) []byte {
		var character string
		if len(escape) > 2 && json.Unmarshal([]byte(`"`+string(escape)+`"`), &character) == nil {
			return []byte(character)
		}
		return bytes.Replace(escape, []byte(`\/`), []byte("/"), 1)
	})
}
