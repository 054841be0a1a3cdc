package estate

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/untyped"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// content is an object's fields as JSON, which takes a fraction of the memory of structs or maps.
// Reading it gives as much as can be read, so that one wrong field hides no disk, and notes the failure for Fault.
type content struct {
	unpacked any
	encoded  []byte
	// packedFrom is the type that encoded was packed from, if any. Such JSON has zero values that a manifest lacks.
	packedFrom reflect.Type
	fault      atomic.Pointer[error]
}

var errNoApplication = errors.New("it is no Application")

func (c *content) fail(err error) {
	if err != nil {
		c.fault.CompareAndSwap(nil, &err)
	}
}

// Fault returns why the object could not be read whole, of all the times that it has been read so far.
func (c *content) Fault() error {
	if err := c.fault.Load(); err != nil {
		return *err
	}
	return nil
}

// Pack encodes the body and lets go of it. Doing that as a manifest would have it takes longer,
// but lets the object be compared with one as bytes.
func (c *content) Pack(likeManifest bool) {
	var err error
	switch body := c.unpacked.(type) {
	case nil:
	case *unstructured.Unstructured:
		c.encoded, err = json.Marshal(body.Object)
	case untyped.Map:
		c.encoded, err = json.Marshal(body)
	default:
		if likeManifest {
			c.encoded, err = kube.JSON(body)
		} else {
			c.encoded, err = json.Marshal(body)
			c.packedFrom = reflect.TypeOf(body)
		}
	}
	c.unpacked = nil
	c.fail(err)
}

// Fields returns the fields that the object's YAML has, as a copy that the caller may change.
func (c *content) Fields() untyped.Map {
	var fields untyped.Map
	if c.packedFrom == nil {
		c.fail(kjson.Unmarshal(c.encoded, &fields))
		return fields
	}
	body := reflect.New(c.packedFrom).Interface()
	c.fail(json.Unmarshal(c.encoded, body))
	converted, err := yamlout.Plain(body)
	c.fail(err)
	fields, _ = converted.(untyped.Map)
	return fields
}

func (c *content) decode(target any) {
	if c.packedFrom != nil {
		c.fail(json.Unmarshal(c.encoded, target)) // A builder's own output needs none of the guards.
	} else {
		c.fail(kube.Unmarshal(c.encoded, target))
	}
}

// As returns the object as the API type T.
func As[T any](o *Object) *T {
	typed := new(T)
	o.decode(typed)
	return typed
}

// Body returns the object in the Go type of its kind, or untyped if no type holds all of it.
func (o *Object) Body() kube.Body {
	known := kube.Lookup(o.GroupKind).Type
	var body kube.Body
	if known.New == nil || known.Partial {
		body = &unstructured.Unstructured{Object: o.Fields()}
	} else {
		body = known.New().(kube.Body)
		o.decode(body)
	}
	// Decoding may have stopped short of these, and a manifest may have left its namespace to the Application.
	body.GetObjectKind().SetGroupVersionKind(o.WithVersion(known.Version))
	body.SetNamespace(o.Namespace)
	body.SetName(o.Name)
	return body
}

// Mentions reports whether the object has the key anywhere, which is far cheaper to learn than to decode it.
func (c *content) Mentions(key string) bool { return bytes.Contains(c.encoded, []byte(`"`+key+`"`)) }

// IsIdentical is the cheap test that nearly every object passes. It may fail for objects that mean the same.
func (o *Object) IsIdentical(other *Object) bool {
	return len(o.encoded) > 0 && bytes.Equal(o.encoded, other.encoded)
}
