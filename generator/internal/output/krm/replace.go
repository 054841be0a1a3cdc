package krm

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// Replace drops the items that an earlier run of this spec made. Their successors inherit the annotations
// by which kpt and kustomize track files. If another item is in the way, it reports that and drops none.
func (c *Call) Replace(b *bundle.Bundle, objects []*bundle.Object, diags *diag.List) {
	if len(c.Items) == 0 {
		return
	}
	successors := make(map[kube.ID]*bundle.Object, len(objects))
	for _, o := range objects {
		successors[o.ID()] = o
	}
	var kept []*yaml.RNode
	for _, item := range c.Items {
		annotations := item.GetAnnotations()
		kind := schema.FromAPIVersionAndKind(item.GetApiVersion(), item.GetKind()).GroupKind()
		id := kube.ID{Namespace: item.GetNamespace()}.Sibling(kind, item.GetName())
		successor, owner := successors[id], annotations[bundle.SpecAnnotation]
		switch {
		case successor != nil && owner == successor.Body.GetAnnotations()[bundle.SpecAnnotation]:
			for key, value := range annotations {
				if isTracking(key) {
					successor.Annotate(key, value)
				}
			}
		case successor != nil:
			diags.Add(diag.DuplicateObject, successor.Origin, "%s is already among the function's input, and not from this spec; rename or remove one", id)
		case owner != b.Owner():
			kept = append(kept, item)
		}
	}
	if !diags.HasErrors() {
		c.Items = kept
	}
}

func isTracking(annotation string) bool {
	prefix, _, _ := strings.Cut(annotation, "/")
	switch prefix {
	case "config.kubernetes.io", "internal.config.kubernetes.io", "config.k8s.io", "kustomize.config.k8s.io", "internal.kpt.dev":
		return true
	}
	return false
}
