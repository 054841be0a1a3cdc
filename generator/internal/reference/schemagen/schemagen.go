// Package schemagen derives the JSON Schema from the spec's Go types and their doc comments.
// It reads source files, so only tests call it; the binary embeds the result.
package schemagen

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/reference"
	"virtwave.dev/virtwave/generator/internal/spec"
)

type generator struct {
	comments    map[string]string
	definitions map[string]*reference.Schema
}

// Generate returns the schema of both kinds. specDir is the source folder of package spec.
func Generate(specDir string) (*reference.Schema, error) {
	comments, err := readComments(specDir)
	if err != nil {
		return nil, err
	}
	g := generator{comments, map[string]*reference.Schema{}}
	root := &reference.Schema{
		Draft: "http://json-schema.org/draft-07/schema#", Title: "virtwave spec", Type: []string{"object"},
		Required: []string{"apiVersion", "kind", "metadata", "spec"}, Definitions: g.definitions,
	}
	for _, kind := range []reflect.Type{reflect.TypeFor[spec.Workload](), reflect.TypeFor[spec.Cluster]()} {
		isKind := &reference.Schema{Required: []string{"kind"}, Properties: map[string]*reference.Schema{"kind": {Const: kind.Name()}}}
		root.AllOf = append(root.AllOf, &reference.Schema{If: isKind, Then: g.describe(kind)})
	}
	header := g.definitions[spec.KindWorkload].Properties
	root.Properties = map[string]*reference.Schema{"apiVersion": header["apiVersion"], "kind": new(*header["kind"])}
	for _, kind := range []string{spec.KindWorkload, spec.KindCluster} {
		g.definitions[kind].Properties["kind"].Enum = []any{kind}
	}
	g.definitions["Metadata"].Required = []string{"name"}
	return root, nil
}

// of allows null everywhere, since it removes an inherited entry.
func of(types ...string) *reference.Schema { return &reference.Schema{Type: append(types, "null")} }

func (g generator) describe(t reflect.Type) *reference.Schema {
	switch t {
	case reflect.TypeFor[*document.Node]():
		return of("object", "array")
	case reflect.TypeFor[resource.Quantity](), reflect.TypeFor[document.File]():
		return of("string")
	case reflect.TypeFor[intstr.IntOrString]():
		return of("integer", "string")
	case reflect.TypeFor[document.Word]():
		return of("string", "integer", "boolean")
	case reflect.TypeFor[document.OneOrMore]():
		return &reference.Schema{Type: []string{"string", "array", "null"}, Items: of("string")}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return g.describe(t.Elem())
	case reflect.Struct:
		g.define(t)
		return &reference.Schema{Ref: reference.RefPrefix + t.Name()}
	case reflect.Map:
		return &reference.Schema{Type: of("object").Type, Entries: map[string]*reference.Schema{reference.AnyKey: g.describe(t.Elem())}}
	case reflect.Slice:
		return &reference.Schema{Type: of("array").Type, Items: g.describe(t.Elem())}
	case reflect.String:
		return of("string")
	case reflect.Bool:
		return of("boolean")
	default:
		return of("integer")
	}
}

func (g generator) define(t reflect.Type) {
	if g.definitions[t.Name()] != nil {
		return
	}
	defined := &reference.Schema{Description: g.comment(t, "")}
	g.definitions[t.Name()] = defined
	shape := document.ShapeOf(t)
	for _, form := range []*document.Field{shape.BoolForm, shape.ScalarForm, shape.ListForm, shape.MapForm} {
		if form == nil {
			continue
		}
		described := g.describeField(t, *form)
		if form == shape.MapForm {
			described.Type, defined.Entries = []string{"object"}, described.Entries
		} else if described.Items != nil {
			defined.Items = described.Items
		}
		defined.Type = append(defined.Type, slices.DeleteFunc(described.Type, func(name string) bool { return name == "null" })...)
	}
	if shape.MapForm == nil && (len(shape.Fields) > 0 || defined.Type == nil) {
		defined.Type, defined.Open, defined.Properties = append(defined.Type, "object"), new(false), map[string]*reference.Schema{}
		for _, field := range shape.Fields {
			defined.Properties[field.Key] = g.describeField(t, field)
		}
	}
	defined.Type = append(defined.Type, "null")
}

// describeField says in words that a field is required: as a keyword, that would refuse a spec that inherits it.
func (g generator) describeField(holder reflect.Type, field document.Field) *reference.Schema {
	described := g.describe(field.Type)
	if only := field.Tag.Get("schema"); only != "" {
		described = of(only)
	}
	if field.Keyed {
		described.Type, described.Entries = of("array", "object").Type, map[string]*reference.Schema{reference.AnyKey: described.Items}
	}
	for _, value := range field.Enum {
		described.Enum = append(described.Enum, value)
	}
	if described.Enum != nil && !field.Required {
		described.Enum = append(described.Enum, nil)
	}
	if len(field.Index) > 1 {
		holder = holder.FieldByIndex(field.Index[:len(field.Index)-1]).Type
	}
	if described.Description = g.comment(holder, "."+field.Name); field.Required {
		described.Description += " Required."
	}
	return described
}

func (g generator) comment(t reflect.Type, member string) string {
	if t.PkgPath() != reflect.TypeFor[spec.Workload]().PkgPath() {
		return ""
	}
	return g.comments[t.Name()+member]
}
