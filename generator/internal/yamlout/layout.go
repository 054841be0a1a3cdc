package yamlout

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// leadingKeys come first, in this order; the rest are sorted. Structs and maps share the order,
// so that patching an object does not shuffle its file.
var leadingKeys = []string{"apiVersion", "kind", "metadata", "name", "namespace", "labels", "annotations", "spec"}

func compareKeys(a, b string) int {
	// As unsigned, the index of a key that is not found comes last.
	return cmp.Or(cmp.Compare(uint(slices.Index(leadingKeys, a)), uint(slices.Index(leadingKeys, b))), cmp.Compare(a, b))
}

type field struct {
	key      string
	keyStyle yaml.Style
	index    []int
	optional bool
}

func (f *field) omits(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		return value.IsNil()
	case reflect.Map, reflect.Slice:
		return value.IsNil() || f.optional && value.Len() == 0
	default:
		return f.optional && value.IsZero()
	}
}

type layout struct {
	fields         []field
	marshalsItself bool
}

var layouts sync.Map

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	found := &layout{fields: fieldsOf(t, nil), marshalsItself: reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]())}
	slices.SortFunc(found.fields, func(a, b field) int { return compareKeys(a.key, b.key) })
	layouts.Store(t, found)
	return found
}

func fieldsOf(t reflect.Type, prefix []int) []field {
	var fields []field
	for declared := range t.Fields() {
		index := slices.Concat(prefix, declared.Index)
		key, options, _ := strings.Cut(declared.Tag.Get("json"), ",")
		switch {
		case declared.Anonymous && key == "" && declared.Type.Kind() == reflect.Struct:
			fields = append(fields, fieldsOf(declared.Type, index)...)
		case key != "" && key != "-":
			optional := strings.Contains(options, "omit") || key == "status" && declared.Type.Kind() == reflect.Struct
			fields = append(fields, field{key: key, keyStyle: new(converter).text(key).Style, index: index, optional: optional})
		}
	}
	return fields
}
