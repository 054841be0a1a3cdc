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

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// maxUnknownFields is more than typos account for: past it, the whole patch is at the wrong level.
const maxUnknownFields = 50

// Decode reads value into the typed target, and reports wrong types and, unless the type is partial, unknown fields.
func Decode(value, target any, partial bool, name string, at diag.Locator, diags *diag.List) bool {
	return (&decoder{name: name, at: at, diags: diags}).decode(value, target, partial)
}

type decoder struct {
	// name is what messages call the value.
	name  string
	at    diag.Locator
	diags *diag.List

	// unknownRule replaces diag.UnknownInObject.
	unknownRule   *diag.Rule
	unknownFields int
	// hasBadQuantity is set once one is reported. The library's error does not say where it is.
	hasBadQuantity bool
	// hasNewerFields is set if the value has valid fields that its Go type lacks.
	hasNewerFields bool
	// tooRecent are the fields that release may not have yet, with the minor version that has them.
	release   spec.Version
	tooRecent []recentField
}

type recentField struct {
	path  string
	since int
}

func (d *decoder) decode(value, target any, partial bool) bool {
	plain, err := yamlout.Plain(value)
	if err == nil {
		err = fill(target, value, plain)
	}
	if !partial {
		d.findUnknown(plain, reflect.TypeOf(target), "")
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found, _, _ := strings.Cut(mismatch.Value, " ")
		d.diags.Add(diag.InvalidObject, whoWrote(d.at, mismatch.Field), "in %s, %s cannot be a JSON %s; give it the type %s",
			d.name, mismatch.Field, found, mismatch.Type.Kind())
	} else if err != nil && !d.hasBadQuantity {
		d.diags.Add(diag.InvalidObject, d.at, "%s has a malformed value: %s; correct it", d.name, err)
	}
	return err == nil
}

// fill copies a value that has the target's type already, as most patched objects do, and decodes any other from its plain form.
func fill(target, value, plain any) error {
	if object, ok := value.(runtime.Object); ok && reflect.TypeOf(value) == reflect.TypeOf(target) {
		reflect.ValueOf(target).Elem().Set(reflect.ValueOf(object.DeepCopyObject()).Elem())
		return nil
	}
	encoded, err := json.Marshal(plain)
	if err != nil {
		return err
	}
	return kube.Unmarshal(encoded, target)
}

// findUnknown walks the type itself: a strict decoder loses its strictness inside KubeVirt's template, which has its own UnmarshalJSON.
func (d *decoder) findUnknown(value any, t reflect.Type, path string) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if text, isText := value.(string); isText && t == reflect.TypeFor[resource.Quantity]() && kube.Quantity(strings.TrimSpace(text)) == nil {
		d.hasBadQuantity = true
		d.diags.Add(diag.InvalidObject, whoWrote(d.at, path), "in %s, %s is not a Kubernetes quantity; write one such as 4Gi or 500m", d.name, path)
	}
	if items, ok := value.([]any); ok && t.Kind() == reflect.Slice {
		for i, item := range items {
			d.findUnknown(item, t.Elem(), path+"["+strconv.Itoa(i)+"]")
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
			d.findUnknown(entries[key], t.Elem(), below)
		case reflect.Struct:
			d.checkField(t, key, entries[key], below)
		}
	}
}

func (d *decoder) checkField(in reflect.Type, key string, value any, path string) {
	shape, recent := document.ShapeOf(in), kube.RecentFieldsOf(in)
	if since := recent[key].Since; d.release.IsBefore(4, since) {
		d.tooRecent = append(d.tooRecent, recentField{path, since})
	}
	switch {
	case recent[key].Outline != nil:
		d.hasNewerFields = d.hasNewerFields || shape.Field(key) == nil
		d.checkNewer(recent[key].Outline(), value, path)
	case shape.Field(key) != nil:
		d.findUnknown(value, shape.Field(key).Type, path)
	default:
		d.reportUnknown(path, diag.Slip(key, slices.Concat(shape.Keys(), slices.Sorted(maps.Keys(recent)))))
	}
}

func (d *decoder) checkNewer(known *outline.Outline, value any, path string) {
	for _, problem := range known.Check(value) {
		field := strings.ReplaceAll(strings.TrimSuffix(path+"."+problem.Field, "."), ".[", "[")
		if problem.Fault == outline.UnknownField {
			d.reportUnknown(field, problem.Nearest)
		} else {
			d.diags.Add(diag.InvalidObject, whoWrote(d.at, field), "in %s of %s, %s", path, d.name, problem.Message)
		}
	}
}

func (d *decoder) reportUnknown(path, nearest string) {
	if d.unknownFields++; d.unknownFields <= maxUnknownFields {
		d.diags.Add(cmp.Or(d.unknownRule, diag.UnknownInObject), whoWrote(d.at, path), "%s has no field %s; write %s",
			d.name, path, cmp.Or(nearest, "it at the right level, or remove it"))
	}
}
