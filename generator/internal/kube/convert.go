package kube

import (
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"

	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/untyped"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// JSON encodes a value with exactly the fields that its YAML has.
func JSON(value any) ([]byte, error) {
	if plain, isPlain := value.(*unstructured.Unstructured); isPlain {
		return json.Marshal(plain.Object)
	}
	plain, err := yamlout.Plain(value)
	if err != nil {
		return nil, err
	}
	return json.Marshal(plain)
}

// hugeExponent is the pattern of a quantity that would take minutes to parse.
const hugeExponent = `[-+]?[0-9.]+[eE][-+]?[0-9]{4,}`

var hugeValue = lazy.Regexp(`:"` + hugeExponent + `"`)

// Unmarshal decodes JSON into an API type as the API server would, but refuses a quantity with a huge exponent.
func Unmarshal(encoded []byte, target any) error {
	if hugeValue().Match(encoded) {
		encoded = hugeValue().ReplaceAll(encoded, []byte(`:"e"`))
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(encoded, target)
}

// As returns the object as the API type T, or nil if it does not decode as one.
func As[T any](body Body) *T {
	if typed, ok := any(body).(*T); ok {
		return typed
	}
	typed := new(T)
	encoded, err := JSON(body)
	if err != nil || Unmarshal(encoded, typed) != nil {
		return nil
	}
	return typed
}

// Decoded returns an object as its kind's Go type, without the fields that the type lacks, or as it is if there is none that it fits.
// As then has nothing to decode.
func Decoded(plain *unstructured.Unstructured) Body {
	known := Lookup(KindOf(plain)).Type
	if known.New == nil || known.Partial {
		return plain
	}
	typed, isBody := known.New().(Body)
	if encoded, err := JSON(plain); !isBody || err != nil || Unmarshal(encoded, typed) != nil {
		return plain
	}
	return typed
}

// IsTyped reports whether an object has a Go type of its own, and not the one that fits any.
func IsTyped(body Body) bool {
	_, isPlain := body.(*unstructured.Unstructured)
	return !isPlain
}

// Typed is Decoded if that loses no field, and otherwise the object as it is. A typed object takes a fraction of the memory.
func Typed(plain *unstructured.Unstructured) Body {
	if typed := Decoded(plain); IsTyped(typed) && yamlout.Gives(typed, plain.Object) {
		return typed
	}
	return plain
}

// valueAt returns one field of an object whose kind has no Go type, or nil.
func valueAt(body Body, keys ...string) any {
	fields := As[untyped.Map](body)
	if fields == nil {
		return nil
	}
	value, _, _ := unstructured.NestedFieldNoCopy(*fields, keys...)
	return value
}

func textAt(body Body, keys ...string) string {
	text, _ := valueAt(body, keys...).(string)
	return text
}

// ValueOf returns the zero value for nil.
func ValueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// Overlay copies the fields that are set in one struct to those of the same name in another. Both are given as pointers.
func Overlay(base, over any) {
	target := reflect.ValueOf(base).Elem()
	for field, value := range reflect.ValueOf(over).Elem().Fields() {
		if same := target.FieldByName(field.Name); same.IsValid() && !value.IsZero() {
			same.Set(value)
		}
	}
}

// IsOn reads one of KubeVirt's flags that are true unless set.
func IsOn(flag *bool) bool { return flag == nil || *flag }

func isTrue(flag *bool) bool { return flag != nil && *flag }
