// Package outline holds documents that have no Go type here to their known fields and types.
//
// An outline is YAML that looks like the document, with a type in place of each value:
//
//	name: string                # also int, number, bool and any; int|string takes either
//	publish: one of Internal External
//	zones: [string]             # a list
//	tags: {"*": string}         # any key; beside named keys, any other
//	.pool: &pool {size: int}    # a key that starts with a dot is no field, only a place for anchors
//	compute: [{<<: *pool, name: string}]
package outline

import (
	"maps"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Outline is what one value may be. A nil Outline takes anything.
type Outline struct {
	types, choices []string
	item           *Outline
	fields         map[string]*Outline
}

const (
	anyKey  = "*"
	mapping = "mapping"
	list    = "list"
)

// Lazy parses text when it is first needed, so that a run without such a document does not pay for it.
// The text is ours, so a mistake in it panics.
func Lazy(text string) func() *Outline {
	return sync.OnceValue(func() *Outline { return parsed{}.of(yaml.MustParse(text).YNode()) })
}

// At returns the outline under the keys, looking through lists, or nil.
func (o *Outline) At(keys ...string) *Outline {
	for _, key := range keys {
		for o != nil && o.item != nil {
			o = o.item
		}
		o, _ = o.field(key)
	}
	return o
}

func (o *Outline) field(key string) (field *Outline, isKnown bool) {
	if o == nil {
		return nil, true
	}
	if field, isKnown = o.fields[key]; !isKnown {
		field, isKnown = o.fields[anyKey]
	}
	return field, isKnown
}

// parsed lets every use of an anchor share one Outline.
type parsed map[*yaml.Node]*Outline

func (p parsed) of(node *yaml.Node) *Outline {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if p[node] == nil {
		p[node] = p.parse(node)
	}
	return p[node]
}

func (p parsed) parse(node *yaml.Node) *Outline {
	switch node.Kind {
	case yaml.MappingNode:
		return &Outline{types: []string{mapping}, fields: p.fieldsOf(node)}
	case yaml.SequenceNode:
		return &Outline{types: []string{list}, item: p.of(node.Content[0])}
	}
	if choices, isEnum := strings.CutPrefix(node.Value, "one of "); isEnum {
		return &Outline{types: []string{"string"}, choices: strings.Fields(choices)}
	}
	if node.Value == "any" {
		return nil
	}
	types := strings.Split(node.Value, "|")
	for _, name := range types {
		if typeWords[name] == "" {
			panic("outline: no such type: " + name)
		}
	}
	return &Outline{types: types}
}

func (p parsed) fieldsOf(node *yaml.Node) map[string]*Outline {
	fields := map[string]*Outline{}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i].Value, p.of(node.Content[i+1])
		switch {
		case key == "<<":
			maps.Copy(fields, value.fields)
		case !strings.HasPrefix(key, "."):
			fields[key] = value
		}
	}
	return fields
}
