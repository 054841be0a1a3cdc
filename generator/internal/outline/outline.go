// Package outline holds documents that have no Go type here to their known fields and types.
//
// An outline is YAML that looks like the document, with a type in place of each value:
//
//	name: string                # also int, number, bool and any; int|string takes either
//	count!: int 1..9            # ! marks a required field; the upper bound may be left out
//	memory: quantity            # as Kubernetes reads one
//	publish: one of Internal External
//	zones: [string]             # a list
//	tags: {"*": string}         # any key; beside named keys, any other
//	.pool: &pool {size: int}    # a key that starts with a dot is no field, only a place for anchors
//	compute: [{<<: *pool, name: string}]
package outline

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// Outline is what one value may be. A nil Outline takes anything.
type Outline struct {
	types, choices []string
	required       []string
	bounds         *bounds
	isQuantity     bool
	item           *Outline
	fields         map[string]*Outline
}

type bounds struct{ least, most int64 }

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
		return p.mappingOf(node)
	case yaml.SequenceNode:
		return &Outline{types: []string{list}, item: p.of(node.Content[0])}
	}
	if choices, isEnum := strings.CutPrefix(node.Value, "one of "); isEnum {
		return &Outline{types: []string{"string"}, choices: strings.Fields(choices)}
	}
	if node.Value == "any" {
		return nil
	}
	if node.Value == "quantity" {
		return &Outline{types: []string{"int", "string"}, isQuantity: true}
	}
	if limits, isBounded := strings.CutPrefix(node.Value, "int "); isBounded {
		b := &bounds{most: math.MaxInt64}
		if count, _ := fmt.Sscanf(limits, "%d..%d", &b.least, &b.most); count == 0 {
			panic("outline: no such bounds: " + limits)
		}
		return &Outline{types: []string{"int"}, bounds: b}
	}
	types := strings.Split(node.Value, "|")
	for _, name := range types {
		if typeWords[name] == "" {
			panic("outline: no such type: " + name)
		}
	}
	return &Outline{types: types}
}

func (p parsed) mappingOf(node *yaml.Node) *Outline {
	o := &Outline{types: []string{mapping}, fields: map[string]*Outline{}}
	for i := 0; i < len(node.Content); i += 2 {
		key, isRequired := strings.CutSuffix(node.Content[i].Value, "!")
		switch value := p.of(node.Content[i+1]); {
		case key == "<<":
			maps.Copy(o.fields, value.fields)
			o.required = append(o.required, value.required...)
		case !strings.HasPrefix(key, "."):
			o.fields[key] = value
		}
		if isRequired {
			o.required = append(o.required, key)
		}
	}
	return o
}
