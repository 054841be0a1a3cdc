// Package yamlout writes Go values as YAML that reads as if written by hand.
package yamlout

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Marshal encodes a value by its json tags. It leaves out nil and zero values but keeps empties that mean
// something, such as `masquerade: {}`, and quotes whatever YAML 1.1 would read as other than text.
func Marshal(value any) ([]byte, error) {
	c := converters.Get().(*converter)
	defer c.release()
	node := c.convert(reflect.ValueOf(value))
	if c.err != nil {
		return nil, c.err
	}
	laidOut := block{text: c.buffer[:0]}
	laidOut.collection(node, 0, false)
	if c.buffer = laidOut.text; laidOut.declined || len(node.Content) == 0 {
		return Encode(node)
	}
	return bytes.Clone(laidOut.text), nil
}

// Node converts a value as Marshal does, for callers that add comments or styles before Encode.
func Node(value any) (*yaml.Node, error) {
	var c converter
	node := c.convert(reflect.ValueOf(value))
	return node, c.err
}

// Encode writes one document, without a separator.
func Encode(node *yaml.Node) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	if err := encoder.Encode(node); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

// Plain converts a value to the maps, lists and scalars that its YAML would decode to.
func Plain(value any) (any, error) {
	c := converters.Get().(*converter)
	defer c.release()
	node := c.convert(reflect.ValueOf(value))
	return plain(node), c.err
}

// Gives reports whether Plain would return want, without building its result.
func Gives(value, want any) bool {
	c := converters.Get().(*converter)
	defer c.release()
	return isPlain(c.convert(reflect.ValueOf(value)), want) && c.err == nil
}

func isPlain(node *yaml.Node, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		isSame := node.Kind == yaml.MappingNode && len(node.Content) == 2*len(want)
		for i := 0; isSame && i < len(node.Content); i += 2 {
			value, has := want[node.Content[i].Value]
			isSame = has && isPlain(node.Content[i+1], value)
		}
		return isSame
	case []any:
		return node.Kind == yaml.SequenceNode && slices.EqualFunc(node.Content, want, isPlain)
	}
	return node.Kind == yaml.ScalarNode && plain(node) == want
}

func plain(node *yaml.Node) any {
	switch {
	case node.Kind == yaml.MappingNode:
		entries := make(map[string]any, len(node.Content)/2)
		for i := 0; i < len(node.Content); i += 2 {
			entries[node.Content[i].Value] = plain(node.Content[i+1])
		}
		return entries
	case node.Kind == yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = plain(item)
		}
		return items
	case node.Style != 0 || !readsAsOtherType(node.Value):
		return node.Value
	case node.Value == "true" || node.Value == "false":
		return node.Value == "true"
	}
	if whole, err := strconv.ParseInt(node.Value, 10, 64); err == nil {
		return whole
	}
	if fraction, err := strconv.ParseFloat(node.Value, 64); err == nil {
		return fraction
	}
	return nil
}
