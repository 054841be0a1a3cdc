package document

import (
	"reflect"
	"strings"
	"sync"
)

// Field is one field of a struct, as YAML sees it.
type Field struct {
	reflect.StructField
	// Key is the name in the json tag, or "" for a field reached only as a form.
	Key string
	// Enum lists the values that the enum tag allows.
	Enum []string
	// Required is set by the tag required:"true".
	Required bool
	// Keyed is set by the tag keyed:"true", for a list that may be written as a mapping, which is read in order of key.
	Keyed bool
}

// Shape describes how a struct is written. A field tagged form:"bool", form:"scalar", form:"list" or form:"map" takes the whole
// value when it has that form, which is how `cpu: 2` stands for `cpu: {sockets: 2}`. A list form of type OneOrMore takes a lone value too.
type Shape struct {
	Fields                                  []Field
	BoolForm, ScalarForm, ListForm, MapForm *Field

	keys   []string
	byKey  map[string]*Field
	source []int
}

var shapes sync.Map

// ShapeOf describes a struct type, with the fields of embedded structs inlined.
func ShapeOf(t reflect.Type) *Shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*Shape)
	}
	shape := &Shape{byKey: map[string]*Field{}}
	shape.addFields(t, nil)
	shapes.Store(t, shape)
	return shape
}

func (s *Shape) addFields(t reflect.Type, prefix []int) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for declared := range t.Fields() {
		declared.Index = append(prefix[:len(prefix):len(prefix)], declared.Index...)
		key, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		field := Field{StructField: declared, Required: declared.Tag.Get("required") == "true", Keyed: declared.Tag.Get("keyed") == "true"}
		if values := declared.Tag.Get("enum"); values != "" {
			field.Enum = strings.Split(values, ",")
		}
		switch {
		case declared.Type == reflect.TypeFor[Source]():
			s.source = declared.Index
		case declared.Anonymous && key == "":
			s.addFields(declared.Type, declared.Index)
		case key != "" && key != "-":
			field.Key = key
			s.Fields, s.keys, s.byKey[key] = append(s.Fields, field), append(s.keys, key), &field
		}
		switch declared.Tag.Get("form") {
		case "bool":
			s.BoolForm = &field
		case "scalar":
			s.ScalarForm = &field
		case "list":
			s.ListForm = &field
		case "map":
			s.MapForm = &field
		}
	}
}

// Field returns the field with the key, or nil.
func (s *Shape) Field(key string) *Field { return s.byKey[key] }

// Keys lists the fields' keys as they are declared.
func (s *Shape) Keys() []string { return s.keys }

func (s *Shape) formFor(kind Kind) *Field {
	switch {
	case kind == Mapping:
		return s.MapForm
	case kind == Bool && s.BoolForm != nil:
		return s.BoolForm
	case kind == List || s.ListForm != nil && s.ListForm.Type == reflect.TypeFor[OneOrMore]():
		return s.ListForm
	default:
		return s.ScalarForm
	}
}
