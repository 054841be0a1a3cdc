package manifest

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
)

// Object is one manifest, without nulls and without the fields that a server sets.
type Object struct {
	*unstructured.Unstructured
	// Node is the manifest as it was written, for positions.
	Node *document.Node
	// Owners are its owner references, which are among the fields dropped.
	Owners []metav1.OwnerReference
	// Decoded is for callers that ask much of one object: they keep kube.Decoded's result here, and renew it after an edit.
	Decoded kube.Body
}

// ID returns the object's identity. Its namespace is "" if the manifest names none.
func (o *Object) ID() kube.ID { return kube.IDOf(o.Unstructured) }

// Location points at the object's name.
func (o *Object) Location() diag.Location {
	at := o.Node.At("metadata", "name").Location()
	at.Path = ""
	return at
}

// ForgetText frees all of Node but what leads to the name. The nodes of a fleet take more memory than its objects.
func (o *Object) ForgetText() {
	metadata := o.Node.At("metadata")
	o.Node.Children, metadata.Children = []*document.Node{metadata}, []*document.Node{metadata.At("name")}
}

// newerVersions have the same schema as the ones that they replace.
var newerVersions = map[string]string{
	"VirtualMachine kubevirt.io/v1alpha3": "kubevirt.io/v1",
	"DataVolume cdi.kubevirt.io/v1alpha1": "cdi.kubevirt.io/v1beta1",
	"Route v1":                            "route.openshift.io/v1",
}

// Upgrade gives an object of an old API version the current one, where that is all that differs.
func (o *Object) Upgrade() {
	if newer := newerVersions[o.GetKind()+" "+o.GetAPIVersion()]; newer != "" {
		o.SetAPIVersion(newer)
	}
}

func newObject(root *document.Node) *Object {
	for _, field := range []*document.Node{root.At("apiVersion"), root.At("kind"), root.At("metadata", "name")} {
		if field.Kind != document.String || field.Text == "" {
			return nil
		}
	}
	return FromFields(Plain(root).(map[string]any), root)
}

// FromFields returns the manifest that was written at a node, or nil if it lacks an apiVersion, a kind or a name.
func FromFields(fields map[string]any, written *document.Node) *Object {
	o := &Object{Unstructured: &unstructured.Unstructured{Object: fields}, Node: written}
	if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
		return nil
	}
	o.Owners = o.GetOwnerReferences()
	DropServerFields(o.Unstructured)
	return o
}

// textMaps hold only text, so a bare yes in one cannot have been meant as a boolean.
var textMaps = []string{"labels", "annotations", "selector", "matchLabels", "nodeSelector", "data", "stringData"}

// Plain converts a tree as kubectl and the API server would: a bare yes or off is a boolean, and a null entry is no entry.
func Plain(n *document.Node) any {
	switch n.Kind {
	case document.Mapping:
		entries := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			if child.Kind != document.Null {
				entries[child.Key] = Plain(child)
			} else if slices.Contains(textMaps, n.Key) && child.Key != "matchLabels" {
				entries[child.Key] = ""
			}
		}
		return entries
	case document.List:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = Plain(child)
		}
		return items
	case document.String:
		if meant, isWord := document.BoolWord(n.Text); isWord && !n.Quoted() && !slices.Contains(textMaps, n.Parent().At().Key) {
			return meant
		}
	}
	return n.Plain()
}
