package verify

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// maxUnknownFields is more than typos account for: past it, the whole patch is at the wrong level.
const maxUnknownFields = 50

// Decode reads value into the typed target, and reports wrong types and, unless the type is partial, unknown fields.
func Decode(value, target any, partial bool, name string, at diag.Locator, diags *diag.List) bool {
	var encoded []byte
	plain, err := yamlout.Plain(value)
	if err == nil {
		encoded, err = json.Marshal(plain)
	}
	if err == nil {
		err = kube.Unmarshal(encoded, target)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found, _, _ := strings.Cut(mismatch.Value, " ")
		diags.Add(diag.InvalidObject, whoWrote(at, mismatch.Field), "in %s, %s cannot be a JSON %s; give it the type %s", name, mismatch.Field, found, mismatch.Type.Kind())
	} else if err != nil {
		diags.Add(diag.InvalidObject, at, "%s has a malformed value: %s; correct it", name, err)
	}
	if !partial {
		unknown := 0
		findUnknown(plain, reflect.TypeOf(target), "", func(path, nearest string) {
			if unknown++; unknown > maxUnknownFields {
				return
			}
			diags.Add(diag.UnknownInObject, whoWrote(at, path), "%s has no field %s; write %s", name, path, cmp.Or(nearest, "it at the right level, or remove it"))
		})
	}
	return err == nil
}

// findUnknown walks the type itself: a strict decoder loses its strictness inside KubeVirt's template, which has its own UnmarshalJSON.
func findUnknown(value any, t reflect.Type, path string, report func(path, nearest string)) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if items, ok := value.([]any); ok && t.Kind() == reflect.Slice {
		for i, item := range items {
			findUnknown(item, t.Elem(), path+"["+strconv.Itoa(i)+"]", report)
		}
	}
	entries, _ := value.(map[string]any)
	// A type that encodes itself, such as a raw extension, has fields that its tags do not show.
	if len(entries) == 0 || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		below := strings.TrimPrefix(path+"."+key, ".")
		switch t.Kind() {
		case reflect.Map:
			findUnknown(entries[key], t.Elem(), below, report)
		case reflect.Struct:
			if shape := document.ShapeOf(t); shape.Field(key) != nil {
				findUnknown(entries[key], shape.Field(key).Type, below, report)
			} else {
				report(below, diag.Nearest(key, shape.Keys()))
			}
		}
	}
}
