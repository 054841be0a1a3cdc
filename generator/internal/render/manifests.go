package render

import (
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/content"
	"virtwave.dev/virtwave/generator/internal/render/verify"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// namesAPIVersion keeps other YAML, which need not even parse, out of the way. A hook names every file that a commit touches.
var namesAPIVersion = lazy.Regexp(`(?i)(^|[\s{,"'])apiVersion["']?\s*:|kind: *VirtualMachine`)

// CheckManifests holds plain manifests to the rules for what people write in a spec's resources.
func CheckManifests(paths []string, stdin io.Reader, allowEmpty bool, diags *diag.List) {
	var files []manifest.File
	var names []string
	size := 0
	manifest.Walk(paths, stdin, manifest.MaxStreamBytes, diags, func(name string, text []byte) {
		if namesAPIVersion().Match(text) {
			files, names = append(files, manifest.File{Name: name, Text: text}), append(names, name)
			size += len(text)
		}
	})
	fragments := manifest.Fragments(names)
	files = slices.DeleteFunc(files, func(file manifest.File) bool { return fragments[file.Name] })
	read := func(set *manifest.Set, diags *diag.List) []*bundle.Object {
		return objectsIn(set, size > document.MaxFileBytes, diags)
	}
	b := &bundle.Bundle{Objects: slices.Concat(manifest.Parse(files, diags, read)...)}
	verify.Manifests(b, diags)
	new(content.Checker).Check(b, kube.Cluster{}, false, diags)
	switch everything := (diag.Location{File: strings.Join(paths, ", ")}); {
	case len(b.Objects) > 0 || allowEmpty || diags.HasErrors():
	case names == nil:
		diags.Add(diag.NoManifest, everything, "there is no Kubernetes object here; name manifests, or pipe in what `kustomize build` prints "+
			"(with --enable-alpha-plugins --enable-exec, if it runs virtwave)")
	default:
		diags.Add(diag.NothingChecked, everything, "no whole Kubernetes object is here; check specs without --manifests, "+
			"and pipe in what kustomize or Helm prints")
	}
}

// objectsIn saves memory in a vast input, by forgetting the lines of the objects whose fields are all known.
func objectsIn(set *manifest.Set, isVast bool, diags *diag.List) (objects []*bundle.Object) {
	for _, root := range set.Others {
		reportIncomplete(root, diags)
	}
	for _, o := range set.Objects {
		if !isForACluster(o) {
			continue
		}
		o.Upgrade()
		if meant := kube.Lookalike(o.GroupVersionKind()); !meant.Empty() {
			diags.Add(diag.DoubtfulKind, o.Node.At("kind"), "virtwave knows no %s in %s, and checks only its metadata; did you mean %s in %s?",
				o.GetKind(), o.GetAPIVersion(), meant.Kind, meant.GroupVersion())
		}
		body := kube.Typed(o.Unstructured)
		if at := placeholderIn(o, body); at != nil {
			diags.Add(diag.NothingChecked, at, "%s is not checked, since another tool has yet to fill this in; pipe in what that prints", o.ID())
			continue
		}
		if isVast && kube.IsTyped(body) && firstIn(o.Node, holdsText) == nil {
			o.ForgetText()
		}
		objects = append(objects, &bundle.Object{Body: body, Origin: o.Node, Handwritten: true})
	}
	return objects
}

// placeholderIn returns a placeholder that keeps an object from being valid as it stands, or nil.
func placeholderIn(o *manifest.Object, body kube.Body) *document.Node {
	isVariable := func(n *document.Node) bool { return strings.Contains(n.Text, "${") }
	if at := firstIn(o.Node.At("metadata").Without("annotations"), isVariable); at != nil {
		return at
	}
	known := kube.Lookup(o.ID().GroupKind).Type
	if known.New == nil || known.Partial || kube.IsTyped(body) {
		return nil
	}
	at := firstIn(o.Node, func(n *document.Node) bool { return content.IsPlaceholder(n.Text) })
	if at == nil || kube.IsTyped(kube.Decoded(o.Unstructured)) {
		return nil
	}
	return at
}

// holdsText matches the fields whose content is checked where it is written.
func holdsText(n *document.Node) bool {
	return n.Key == "data" || n.Key == "stringData" || strings.HasPrefix(n.Key, "userData") || strings.HasPrefix(n.Key, "networkData")
}

func firstIn(root *document.Node, matches func(*document.Node) bool) (first *document.Node) {
	root.Walk(func(n *document.Node) {
		if first == nil && matches(n) {
			first = n
		}
	})
	return first
}

// isForACluster is false for what a tool reads first: specs, kustomize's own files, and what SOPS has encrypted.
func isForACluster(o *manifest.Object) bool {
	group := o.ID().Group
	return group != spec.Group && !strings.HasSuffix(group, "config.k8s.io") && o.GetAPIVersion() != "builtin" && o.Object["sops"] == nil
}

// reportIncomplete speaks only of known kinds, since the configs of many tools look like objects without a name.
func reportIncomplete(root *document.Node, diags *diag.List) {
	kind, version := root.At("kind").Text, root.At("apiVersion").Text
	switch {
	case version == "" && kind == kube.VirtualMachine.Kind && root.Has("spec"):
		diags.Add(diag.InvalidResource, root.At("kind"), "this %s has no apiVersion; add it", kind)
	case kube.Lookup(schema.FromAPIVersionAndKind(version, kind).GroupKind()).Type.New == nil || version == "":
	case !root.At("metadata").Has("generateName"):
		diags.Add(diag.InvalidResource, root.At("metadata", "name"), "this %s has no name as text; add it, or quote it", kind)
	}
}
