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
	return kjson.UnmarshalCaseSensitivePreserveInts(hugeValue().ReplaceAll(encoded, []byte(`:"e"`)), target)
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

// Typed gives an object its kind's Go type if that loses nothing, as it then takes a fraction of the memory and needs no decoding.
func Typed(plain *unstructured.Unstructured) Body {
	known := Lookup(KindOf(plain)).Type
	if known.New == nil {
		return plain
	}
	typed, isBody := known.New().(Body)
	if encoded, err := json.Marshal(plain.Object); !isBody || err != nil || Unmarshal(encoded, typed) != nil {
		return plain
	}
	if again, err := yamlout.Plain(typed); err != nil || !reflect.DeepEqual(again, plain.Object) {
		return plain
	}
	return typed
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
