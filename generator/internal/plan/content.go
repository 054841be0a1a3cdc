package plan

import (
	"bytes"
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"virtwave.dev/virtwave/generator/internal/bundle"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// content is an object's fields: a builder's value, or JSON, which takes a fraction of the memory.
// Its methods ignore errors, since it only ever holds API types and what YAML gave.
type content struct {
	body    any
	encoded []byte
	// packedFrom is the type that encoded was packed from, if any. Such JSON has zero values that a manifest lacks.
	packedFrom reflect.Type
}

func manifestContent(fields map[string]any) content {
	encoded, _ := json.Marshal(fields)
	return content{encoded: encoded}
}

// packed trades the builder's value for its JSON.
func (c content) packed() content {
	switch body := c.body.(type) {
	case nil:
		return c
	case *unstructured.Unstructured:
		return manifestContent(body.Object)
	case map[string]any:
		return manifestContent(body)
	}
	encoded, _ := json.Marshal(c.body)
	return content{encoded: encoded, packedFrom: reflect.TypeOf(c.body)}
}

// typed returns the builder's value, or nil for a manifest.
func (c content) typed() any {
	if c.packedFrom == nil {
		return c.body
	}
	body := reflect.New(c.packedFrom).Interface()
	_ = json.Unmarshal(c.encoded, body)
	return body
}

// plain returns the fields that the object's YAML has, as a copy that the caller may change.
func (c content) plain() map[string]any {
	var fields map[string]any
	if body := c.typed(); body == nil {
		_ = kjson.Unmarshal(c.encoded, &fields)
	} else if converted, err := yamlout.Plain(body); err == nil {
		fields, _ = converted.(map[string]any)
	}
	return fields
}

// as reads as much of the object as fits the type: one wrong field in an old manifest must not hide its disks.
func as[T any](o *object) *T {
	typed, ok := o.body.(*T)
	if ok {
		return typed
	}
	encoded := o.packed().encoded
	if o.packedFrom == nil {
		encoded = hugeExponent.ReplaceAll(encoded, []byte(`"0"`))
	}
	typed = new(T)
	_ = json.Unmarshal(encoded, typed)
	return typed
}

// isIdentical is the cheap test that nearly every object passes, once the old one is packed. It may fail for objects that mean the same.
func isIdentical(old, now content) bool {
	if old.packedFrom == nil && now.body != nil {
		encoded, _ := bundle.JSON(now.body)
		return bytes.Equal(old.encoded, encoded)
	}
	return bytes.Equal(old.encoded, now.packed().encoded)
}
