package handwritten

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// Resources returns the objects that a spec lists. One with a sync-wave goes into the last layer whose wave
// is not later, and the others into the usual layer.
func Resources(s spec.Spec, namespace string, layers []bundle.Layer, usual bundle.Layer, diags *diag.List) []*bundle.Object {
	var objects []*bundle.Object
	for manifest := range s.Shared().Manifests() {
		o := resource(manifest, namespace, diags)
		if o == nil {
			continue
		}
		o.Layer, o.Wave = usual, usual.Wave
		if written := manifest.At("metadata", "annotations", argocd.SyncWave); written.Present() {
			var err error
			if o.Wave, err = strconv.Atoi(written.Text); err != nil {
				diags.Add(diag.InvalidResource, written, "%q is not a wave; write a whole number in quotes", written.Text)
			}
			after, _ := slices.BinarySearchFunc(layers, o.Wave+1, func(layer bundle.Layer, wave int) int { return layer.Wave - wave })
			o.Layer = layers[max(after-1, 0)]
		}
		objects = append(objects, o)
	}
	return objects
}

// Finder looks among the objects that a spec lists, as they are written.
func Finder(s spec.Spec) kube.Finder {
	return func(id kube.ID) kube.Body {
		for manifest := range s.Shared().Manifests() {
			if manifest.At("kind").Text != id.Kind || manifest.At("metadata", "name").Text != id.Name {
				continue
			}
			if o := resource(manifest, "", &diag.List{}); o != nil && o.ID() == id {
				return o.Body
			}
		}
		return nil
	}
}

func resource(manifest *document.Node, namespace string, diags *diag.List) *bundle.Object {
	if !isObject(manifest, diags) {
		return nil
	}
	body := &unstructured.Unstructured{Object: manifest.Plain().(map[string]any)}
	kind := kube.KindOf(body)
	if body.GetNamespace() == "" && !kube.Lookup(kind).ClusterScoped {
		body.SetNamespace(namespace)
	}
	if kind == kube.Secret && len(manifest.At("data").Children)+len(manifest.At("stringData").Children) > 0 {
		diags.Add(diag.LiteralSecret, manifest.At("kind"), "this Secret's content would be committed, and base64 is not encryption; use an ExternalSecret or SealedSecret")
	}
	for _, file := range manifest.At("data").Children {
		if kind == kube.ConfigMap && valid.HasAnswerPassword(file.Text) {
			diags.Add(diag.LiteralSecret, file.KeyLocation(), "this answer file holds a password; keep it in a Secret and name that in sysprep.secret")
		}
	}
	manifest.Walk(func(n *document.Node) {
		if meant, isWord := document.BoolWord(n.Text); isWord && len(n.Text) > 1 && n.Kind == document.String && !n.Quoted() {
			diags.Add(diag.AmbiguousBool, n, "%s is rendered as text, though kubectl would read a boolean; write %t, or quote it", n.Text, meant)
		}
	})
	return &bundle.Object{Body: body, Origin: manifest, Handwritten: true}
}

func isObject(manifest *document.Node, diags *diag.List) bool {
	if strings.HasPrefix(manifest.At("apiVersion").Text, spec.Group+"/") || manifest.At("kind").Text == "Kustomization" {
		diags.Add(diag.InvalidResource, manifest.At("kind"), "a %s is not applied to a cluster; list what it renders to instead", manifest.At("kind").Text)
		return false
	}
	for _, field := range []*document.Node{manifest.At("apiVersion"), manifest.At("kind"), manifest.At("metadata", "name")} {
		if field.Kind != document.String || field.Text == "" {
			diags.Add(diag.InvalidResource, field, "every object needs apiVersion, kind and metadata.name as text; add %s", field.Key)
			return false
		}
	}
	// Adding to annotations of another type would lose them all.
	for _, value := range slices.Concat(manifest.At("metadata", "annotations").Children, manifest.At("metadata", "labels").Children) {
		if value.Kind != document.String {
			diags.Add(diag.UnquotedString, value, "YAML reads this as %s, not text; quote it", value.Kind)
			return false
		}
	}
	return true
}
