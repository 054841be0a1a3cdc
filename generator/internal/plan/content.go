package plan

import (
	"bytes"
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// content is an object's fields: JSON, which takes a fraction of the memory of structs or maps.
// Its methods ignore errors, since it only ever holds API types and what YAML gave.
type content struct {
	encoded []byte
	// packedFrom is the type that encoded was packed from, if any. Such JSON has zero values that a manifest lacks.
	packedFrom reflect.Type
}

func manifestContent(fields map[string]any) content {
	encoded, _ := json.Marshal(fields)
	return content{encoded: encoded}
}

// pack encodes what a builder made. Doing it as a manifest would have it takes longer, but lets the two be compared as bytes.
func pack(body any, likeManifest bool) content {
	switch body := body.(type) {
	case *unstructured.Unstructured:
		return manifestContent(body.Object)
	case map[string]any:
		return manifestContent(body)
	}
	if likeManifest {
		encoded, _ := kube.JSON(body)
		return content{encoded: encoded}
	}
	encoded, _ := json.Marshal(body)
	return content{encoded: encoded, packedFrom: reflect.TypeOf(body)}
}

// plain returns the fields that the object's YAML has, as a copy that the caller may change.
func (c content) plain() map[string]any {
	var fields map[string]any
	if c.packedFrom == nil {
		_ = kjson.Unmarshal(c.encoded, &fields)
		return fields
	}
	body := reflect.New(c.packedFrom).Interface()
	_ = json.Unmarshal(c.encoded, body)
	converted, _ := yamlout.Plain(body)
	fields, _ = converted.(map[string]any)
	return fields
}

// as reads as much of the object as fits the type: one wrong field in an old manifest must not hide its disks.
func as[T any](o *object) *T {
	typed := new(T)
	_ = kube.Unmarshal(o.encoded, typed)
	return typed
}

// isIdentical is the cheap test that nearly every object passes. It may fail for objects that mean the same.
func isIdentical(old, now content) bool { return bytes.Equal(old.encoded, now.encoded) }
