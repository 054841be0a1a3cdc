// Package bundle holds what one spec renders to: objects, with all that delivery, patching and writing need to know about them.
package bundle

import (
	"encoding/json"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "sigs.k8s.io/json"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Body is a Kubernetes object: a pointer to a struct that embeds TypeMeta and ObjectMeta,
// or an *unstructured.Unstructured for resources and for patched objects that no longer fit their type.
type Body interface {
	metav1.Object
	GetObjectKind() schema.ObjectKind
}

// Layer is a step of delivery. In the default layout each is one Application.
type Layer struct {
	Name string
	Wave int
}

// Role is an object's place in the tree.
type Role int

// The roles, in the order that a stream lists them.
const (
	RootApplication Role = iota - 2
	ChildApplication
	Resource
	InstallSecret
)

// Object is one rendered object.
type Object struct {
	Body Body
	// Origin is the part of the spec that the object comes from.
	Origin diag.Locator
	Role   Role
	Layer  Layer
	// Wave orders it among the objects that share its Application.
	Wave int
	// Group is the entry of vms that it belongs to, if any.
	Group string

	// Protected objects hold data, and outlive their removal from git.
	Protected bool
	// Lingers is set for what a later prune needs: it outlives its removal from git, but not its Application.
	Lingers bool
	// Unawaited objects may stay unhealthy until a later wave uses them, so nothing may wait for them.
	Unawaited bool
	// AwaitsCRD is set when an earlier wave installs the object's kind.
	AwaitsCRD bool
	// Partial objects set only some fields of an object that is someone else's.
	Partial bool
	// Drift lists JSON pointers to fields that the cluster owns once the object exists.
	Drift []string
	// Injected objects have lists into which the cluster writes, as kubemacpool does a MAC. Applying one again wipes that.
	Injected bool
	// Borrowed objects are another spec's, delivered by this one.
	Borrowed bool

	// Child names the child Application that delivers a resource, or that the object is.
	Child string
	// Handwritten is set for the entries of resources.
	Handwritten bool
	// PatchedBy is the last patch that changed the object, if any.
	PatchedBy diag.Locator
	// EarlierPatches are those before it.
	EarlierPatches []diag.Locator
}

// ID identifies an object on a cluster.
type ID struct{ Group, Kind, Namespace, Name string }

func (id ID) String() string { return id.Kind + "/" + id.Name }

// ID returns the object's identity.
func (o *Object) ID() ID {
	kind := o.Body.GetObjectKind().GroupVersionKind()
	return ID{kind.Group, kind.Kind, o.Body.GetNamespace(), o.Body.GetName()}
}

// Annotate sets one annotation.
func (o *Object) Annotate(key, value string) {
	annotations := o.Body.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[key] = value
	o.Body.SetAnnotations(annotations)
}

// JSON encodes a value with exactly the fields that its YAML has.
func JSON(value any) ([]byte, error) {
	plain, err := yamlout.Plain(value)
	if err != nil {
		return nil, err
	}
	return json.Marshal(plain)
}

// HugeExponent is the pattern of a quoted quantity that would take minutes to parse.
const HugeExponent = `"[-+]?[0-9.]+[eE][-+]?[0-9]{4,}"`

var hugeValue = regexp.MustCompile(":" + HugeExponent)

// Unmarshal decodes JSON into an API type as the API server would.
func Unmarshal(encoded []byte, target any) error {
	return kjson.UnmarshalCaseSensitivePreserveInts(hugeValue.ReplaceAll(encoded, []byte(`:"e"`)), target)
}

// As returns the object as the API type T, or nil if it does not decode as one.
func As[T any](o *Object) *T {
	if typed, ok := any(o.Body).(*T); ok {
		return typed
	}
	typed := new(T)
	encoded, err := JSON(o.Body)
	if err != nil || Unmarshal(encoded, typed) != nil {
		return nil
	}
	return typed
}

// HasOption reports whether a comma-separated annotation lists the option.
func (o *Object) HasOption(key, option string) bool {
	for listed := range strings.SplitSeq(o.Body.GetAnnotations()[key], ",") {
		if strings.TrimSpace(listed) == option {
			return true
		}
	}
	return false
}
