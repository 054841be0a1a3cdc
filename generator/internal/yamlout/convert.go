package yamlout

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// converter builds YAML nodes straight from Go values; going through JSON text takes over twice as long.
type converter struct {
	err error
	// Nodes are carved from these, which a pooled converter reuses.
	nodes    []yaml.Node
	pointers []*yaml.Node
	buffer   []byte
}

var converters = sync.Pool{New: func() any { return new(converter) }}

func (c *converter) release() {
	c.err, c.nodes, c.pointers = nil, c.nodes[:0], c.pointers[:0]
	converters.Put(c)
}

// node returns a node with room for that many children.
func (c *converter) node(kind yaml.Kind, children int) *yaml.Node {
	if len(c.nodes) == cap(c.nodes) {
		c.nodes = make([]yaml.Node, 0, 2*cap(c.nodes)+16)
	}
	start, end := len(c.pointers), len(c.pointers)+children
	if end > cap(c.pointers) {
		c.pointers, start, end = make([]*yaml.Node, 0, 2*cap(c.pointers)+children), 0, children
	}
	c.pointers = c.pointers[:end]
	c.nodes = c.nodes[:len(c.nodes)+1]
	// A node is large, and a reused one has only these fields set.
	node := &c.nodes[len(c.nodes)-1]
	node.Kind, node.Style, node.Value, node.Content = kind, 0, "", c.pointers[start:start:end]
	return node
}

func (c *converter) convert(v reflect.Value) *yaml.Node {
	if !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return c.literal("null")
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return c.convert(v.Elem())
	case reflect.Struct:
		return c.convertStruct(v)
	case reflect.Map:
		return c.convertMap(v)
	case reflect.Slice:
		return c.convertSlice(v)
	case reflect.String:
		return c.text(v.String())
	case reflect.Bool:
		return c.literal(strconv.FormatBool(v.Bool()))
	case reflect.Float32, reflect.Float64:
		return c.literal(strconv.FormatFloat(v.Float(), 'f', -1, 64))
	}
	if v.CanUint() {
		return c.literal(strconv.FormatUint(v.Uint(), 10))
	}
	return c.literal(strconv.FormatInt(v.Int(), 10))
}

// Implied is a flag that is true without being written. A struct that holds nothing else comes out as {}, where it would be left out:
// KubeVirt's types have no other way to tell `acpi: {}` from no acpi.
var Implied = new(true)

func (c *converter) convertStruct(v reflect.Value) *yaml.Node {
	layout := layoutOf(v.Type())
	if layout.marshalsItself {
		return c.convertMarshaler(v)
	}
	mapping := c.node(yaml.MappingNode, 2*len(layout.fields))
	for i := range layout.fields {
		field := &layout.fields[i]
		value := v.FieldByIndex(field.index)
		if field.omits(value) {
			continue
		}
		if value.Kind() == reflect.Pointer && value.Equal(reflect.ValueOf(Implied)) {
			mapping.Style = yaml.FlowStyle // It is then kept even if empty.
			continue
		}
		node := c.convert(value)
		if field.optional && value.Kind() == reflect.Struct && node.Kind == yaml.MappingNode && len(node.Content) == 0 && node.Style == 0 {
			continue
		}
		mapping.Content = append(mapping.Content, c.key(field), node)
	}
	return mapping
}

func (c *converter) convertMarshaler(v reflect.Value) *yaml.Node {
	switch value := v.Interface().(type) {
	case resource.Quantity:
		return c.text(value.String())
	case unstructured.Unstructured:
		return c.convert(reflect.ValueOf(value.Object))
	case intstr.IntOrString:
		if value.Type == intstr.String {
			return c.text(value.StrVal)
		}
		return c.literal(value.String())
	}
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	var plain any
	encoded, err := json.Marshal(addressable.Interface())
	if err == nil {
		err = kjson.Unmarshal(encoded, &plain)
	}
	if err != nil {
		c.err = err
	}
	return c.convert(reflect.ValueOf(plain))
}

func (c *converter) convertMap(v reflect.Value) *yaml.Node {
	// Reflection would copy each key and value of these two, which are nearly all maps.
	switch entries := v.Interface().(type) {
	case map[string]string:
		return convertEntries(c, entries, c.text)
	case map[string]any:
		return convertEntries(c, entries, func(value any) *yaml.Node { return c.convert(reflect.ValueOf(value)) })
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return compareKeys(a.String(), b.String()) })
	mapping := c.node(yaml.MappingNode, 2*len(keys))
	for _, key := range keys {
		mapping.Content = append(mapping.Content, c.text(key.String()), c.convert(v.MapIndex(key)))
	}
	return mapping
}

func convertEntries[V any](c *converter, entries map[string]V, convert func(V) *yaml.Node) *yaml.Node {
	keys := make([]string, 0, 8)
	for key := range entries {
		keys = append(keys, key)
	}
	slices.SortFunc(keys, compareKeys)
	mapping := c.node(yaml.MappingNode, 2*len(keys))
	for _, key := range keys {
		mapping.Content = append(mapping.Content, c.text(key), convert(entries[key]))
	}
	return mapping
}

func (c *converter) key(f *field) *yaml.Node {
	node := c.literal(f.key)
	node.Style = f.keyStyle
	return node
}

func (c *converter) convertSlice(v reflect.Value) *yaml.Node {
	if v.Type().Elem().Kind() == reflect.Uint8 {
		return c.text(base64.StdEncoding.EncodeToString(v.Bytes()))
	}
	list := c.node(yaml.SequenceNode, v.Len())
	for i := range v.Len() {
		list.Content = append(list.Content, c.convert(v.Index(i)))
	}
	return list
}

func (c *converter) literal(value string) *yaml.Node {
	node := c.node(yaml.ScalarNode, 0)
	node.Value = value
	return node
}

func (c *converter) text(value string) *yaml.Node {
	node := c.literal(value)
	switch {
	case readsAsOtherType(value):
		node.Style = yaml.DoubleQuotedStyle
	case !strings.Contains(value, "\n"):
	case strings.ContainsAny(value[:1], " \t\n") || strings.ContainsAny(value, "\u0085\u2028\u2029"):
		// As a block, the encoder gets the indentation of such text wrong.
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
