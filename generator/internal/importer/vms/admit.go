package vms

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/verify"
)

// admitAll works on all cores, and returns the objects that admit lets in.
func admitAll(objects []*manifest.Object, diags *diag.List) (admitted []*manifest.Object) {
	type verdict struct {
		isAdmitted bool
		found      diag.List
	}
	for i, v := range parallel.Map(objects, func(o *manifest.Object) (v verdict) {
		v.isAdmitted = admit(o, &v.found)
		return v
	}) {
		if diags.Include(&v.found); v.isAdmitted {
			admitted = append(admitted, objects[i])
		}
	}
	return admitted
}

// admit makes the changes that import is allowed to, and reports an object that no cluster would take.
func admit(o *manifest.Object, diags *diag.List) bool {
	isVM := o.ID().Is(kube.VirtualMachine)
	if isVM && o.GetAPIVersion() != "kubevirt.io/v1" {
		diags.Add(diag.NotImported, o, "%s is not in the spec: import does not know the API version %s; "+
			"convert it to kubevirt.io/v1, or import what a current cluster's `oc get vm -o yaml` prints", o.ID(), o.GetAPIVersion())
		return false
	}
	var found, adjusted diag.List
	if isVM && draft.Map(o.Object, "spec") != nil {
		settleRunStrategy(o, &adjusted)
		dropRevisions(o)
	}
	object := &bundle.Object{Body: kube.Typed(o.Unstructured), Origin: o}
	if len(validation.IsDNS1123Subdomain(o.GetName()))+len(validation.IsDNS1123Label(namespaceOf(o))) > 0 {
		found.Add(diag.InvalidObject, o, "its name or namespace is not valid; if it is a placeholder, fill it in first")
	}
	// KubeVirt's own rules change between releases, so a VM that breaks one is carried, with a warning from its trial.
	verify.Object(object, !isVM, &found)
	for _, d := range found.Sorted() {
		if d.Rule == diag.InvalidObject {
			diags.Add(diag.NotImported, o, "%s is not in the spec: %s", o.ID(), d.Message)
			return false
		}
	}
	if o.Decoded = object.Body; !kube.IsTyped(o.Decoded) {
		o.Decoded = kube.Decoded(o.Unstructured)
	}
	if isVM && typed[kubevirtv1.VirtualMachine](o).Spec.Template == nil {
		diags.Add(diag.NotImported, o, "%s is not in the spec: it is no whole kubevirt.io/v1 VM; if it is a patch, import what `kustomize build` prints", o.ID())
		return false
	}
	diags.Include(&adjusted)
	holdsData := kube.DataOf(o.Decoded, kube.FindNone).Any()
	if !isVM && holdsData && len(o.Owners) > 0 {
		diags.Add(diag.ImportAdjusted, o, "%s/%s owns %s, and would take it along if deleted, which no spec can say or prevent; release it: %s",
			o.Owners[0].Kind, o.Owners[0].Name, o.ID(), oc.Release(o.ID()))
	}
	if holdsData && object.HasOption(argocd.SyncOptions, "Force=true") {
		options := slices.DeleteFunc(strings.Split(o.GetAnnotations()[argocd.SyncOptions], ","), func(option string) bool { return strings.TrimSpace(option) == "Force=true" })
		draft.Map(o.Object, "metadata", "annotations")[argocd.SyncOptions] = strings.Join(options, ",")
		o.Decoded = kube.Decoded(o.Unstructured)
		diags.Add(diag.ImportAdjusted, o, "the sync option Force=true is dropped from %s; with it, Argo CD would delete the disk to apply a change", o.ID())
	}
	return true
}

// dropRevisions leaves KubeVirt's copies of an instancetype and a preference to KubeVirt, which refuses a new name beside an old copy.
func dropRevisions(vm *manifest.Object) {
	for _, key := range []string{"instancetype", "preference"} {
		if matcher := draft.Map(vm.Object, "spec", key); matcher["name"] != nil {
			delete(matcher, "revisionName")
		}
	}
}

// settleRunStrategy leaves a VM that has both fields, for its trial to report.
func settleRunStrategy(o *manifest.Object, diags *diag.List) {
	body := draft.Map(o.Object, "spec")
	if body["runStrategy"] != nil {
		return
	}
	body["runStrategy"] = string(kubevirtv1.RunStrategyHalted)
	switch body["running"] {
	case true:
		body["runStrategy"] = string(kubevirtv1.RunStrategyAlways)
	case nil:
		diags.Add(diag.ImportAdjusted, o, "%s has neither running nor runStrategy, so it is imported as Halted; if it should run, change its runStrategy", o.ID())
	}
	delete(body, "running")
}
