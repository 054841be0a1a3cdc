package bundle

import (
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/untyped"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// addition is a merge patch as the Go type of the objects that it is for. It exists for speed: most patches of a fleet only add fields,
// and taking each object to JSON and back for that takes longer than all the rest of a render.
type addition struct {
	typed  runtime.Object
	fields untyped.Map
}

// additionFor returns nil unless the patch is a mapping that decodes as the object's type.
func (p *Patch) additionFor(body kube.Body, fields untyped.Map) *addition {
	typed, isObject := reflect.New(reflect.TypeOf(body).Elem()).Interface().(runtime.Object)
	if fields == nil || !isObject || kube.Unmarshal(p.Body, typed) != nil {
		return nil
	}
	return &addition{typed, fields}
}

// applyTo returns the object as the patch would leave it, or nil if that is more than adding fields to it.
func (a *addition) applyTo(body kube.Body) kube.Body {
	if a == nil || reflect.TypeOf(body) != reflect.TypeOf(a.typed) {
		return nil
	}
	patched := reflect.New(reflect.TypeOf(body)).Elem()
	if patched.Set(reflect.ValueOf(body)); !add(patched, reflect.ValueOf(a.typed.DeepCopyObject()), a.fields) {
		return nil
	}
	return patched.Interface().(kube.Body)
}

// add lays more, which was decoded from written, over base. It copies each struct or map before it changes it, since objects share them.
func add(base, more reflect.Value, written any) bool {
	entries, isMapping := written.(untyped.Map)
	switch {
	case more.IsZero() || (more.Kind() == reflect.Map || more.Kind() == reflect.Slice) && more.Len() == 0:
		// Such a value would not be written out.
		return false
	case base.IsZero():
		base.Set(more)
		return yamlout.Gives(more.Interface(), written)
	case !isMapping || reflect.PointerTo(base.Type()).Implements(reflect.TypeFor[json.Marshaler]()):
		return false
	case base.Kind() == reflect.Pointer:
		own := reflect.New(base.Type().Elem())
		own.Elem().Set(base.Elem())
		base.Set(own)
		return add(own.Elem(), more.Elem(), written)
	case base.Kind() == reflect.Map:
		return addEntries(base, more, written)
	case base.Kind() != reflect.Struct:
		return false
	}
	for key, value := range entries {
		field := document.ShapeOf(base.Type()).Field(key)
		if field == nil || !add(base.FieldByIndex(field.Index), more.FieldByIndex(field.Index), value) {
			return false
		}
	}
	return true
}

func addEntries(base, more reflect.Value, written any) bool {
	all, count := reflect.New(base.Type()).Elem(), base.Len()+more.Len()
	if !add(all, more, written) {
		return false
	}
	for key, value := range base.Seq2() {
		all.SetMapIndex(key, value)
	}
	base.Set(all)
	return all.Len() == count
}
