package vms

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
)

// role is when a kind of object is carried.
type role int

const (
	never role = iota
	// always: leaving it out would lose a VM or a disk.
	always
	// besideVMs: when its namespace has a Workload anyway.
	besideVMs
	// whenUsed: when a VM or DataVolume names it, so that no unrelated credential ends up in git.
	whenUsed
)

func roleOf(o *manifest.Object) role {
	switch id := o.ID(); {
	case id.Is(kube.VirtualMachine) || id.IsDisk():
		return always
	case kube.Lookup(id.GroupKind).WithVMs:
		return besideVMs
	case id.Is(kube.Secret) || id.Is(kube.ConfigMap):
		return whenUsed
	}
	return never
}

func namespaceOf(o *manifest.Object) string {
	if o.ID().Is(kube.Namespace) {
		return o.GetName()
	}
	return o.GetNamespace()
}

// sortOut gives each object to the Workload of its namespace, or reports why not.
func sortOut(objects []*manifest.Object, namespace string, diags *diag.List) []*workload {
	byNamespace, guessed := map[string]*workload{}, map[string]bool{}
	fallback := cmp.Or(namespace, soleNamespace(objects), "default")
	for _, o := range objects {
		o.Upgrade()
		if namespaceOf(o) == "" && roleOf(o) != never {
			o.SetNamespace(fallback)
			guessed[fallback] = guessed[fallback] || namespace == "" && roleOf(o) == always
		}
	}
	parallel.ForEach(objects, func(o *manifest.Object) {
		if roleOf(o) == always {
			o.Decoded = kube.Decoded(o.Unstructured)
		}
	})
	present := disksIn(objects)
	objects = distinct(withoutDerived(objects, diags), diags)
	used := map[kube.ID]bool{}
	for _, o := range objects {
		if name := o.GetNamespace(); roleOf(o) == always {
			for _, reference := range kube.References(o.Decoded) {
				used[reference.To] = true
			}
			if byNamespace[name] == nil {
				byNamespace[name] = &workload{Spec: &draft.Spec{Body: draft.Fields{}, Comments: map[string]string{}}, namespace: name, diags: diags}
			}
			if guessed[name] {
				byNamespace[name].Comments["namespace"] = "Assumed: change it, or import with --namespace."
			}
		}
	}
	var hadWave *manifest.Object
	var wanted []*manifest.Object
	for _, o := range objects {
		if why := whyLeftOut(o, byNamespace[namespaceOf(o)] != nil, used); why != "" {
			diags.Add(diag.LeftOut, o, "%s is not in the spec: %s", o.ID(), why)
			continue
		}
		if draft.DropOldDelivery(o.Object) {
			hadWave = cmp.Or(hadWave, o)
		}
		wanted = append(wanted, o)
	}
	for _, o := range admitAll(wanted, diags) {
		w := byNamespace[namespaceOf(o)]
		w.objects = append(w.objects, o)
	}
	if hadWave != nil {
		diags.Add(diag.ImportAdjusted, hadWave, "the sync-waves of %s and any others are dropped; virtwave sets its own", hadWave.ID())
	}
	workloads := slices.SortedFunc(maps.Values(byNamespace), func(a, b *workload) int { return cmp.Compare(a.namespace, b.namespace) })
	for _, w := range workloads {
		w.reportMissingDisks(present)
	}
	return workloads
}

// soleNamespace returns the namespace that the VMs and Namespaces agree on, or "".
func soleNamespace(objects []*manifest.Object) string {
	sole := ""
	for _, o := range objects {
		if name := namespaceOf(o); name != "" && (o.ID().Is(kube.VirtualMachine) || o.ID().Is(kube.Namespace)) {
			if sole != "" && sole != name {
				return ""
			}
			sole = name
		}
	}
	return sole
}

// withoutDerived drops the objects that a controller makes from others, as a listing of a live namespace has them.
func withoutDerived(objects []*manifest.Object, diags *diag.List) []*manifest.Object {
	derived := map[kube.ID]bool{}
	for _, o := range objects {
		id := o.ID()
		if id.Is(kube.VirtualMachine) {
			derived[id.Sibling(kube.VirtualMachineInstance, id.Name)] = true
		}
		if roleOf(o) == always {
			for _, made := range kube.Makes(o.Decoded) {
				derived[made] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o *manifest.Object) bool {
		if argocd.HandlingOf(o.Unstructured).IsGrowth {
			diags.Add(diag.LeftOut, o, "%s is not in the spec: it only grows a disk to %s; write growTo on that disk",
				o.ID(), &kube.DisksMadeBy(o.Unstructured)[0].Size)
			return true
		}
		if derived[o.ID()] {
			return true
		}
		for _, owner := range o.Owners {
			if kube.ValueOf(owner.Controller) {
				diags.Add(diag.LeftOut, o, "%s is not in the spec: %s/%s makes it; leave it to that", o.ID(), owner.Kind, owner.Name)
				return true
			}
		}
		return false
	})
}

// distinct keeps the first of the objects with one identity.
func distinct(objects []*manifest.Object, diags *diag.List) []*manifest.Object {
	first := map[kube.ID]*manifest.Object{}
	return slices.DeleteFunc(objects, func(o *manifest.Object) bool {
		earlier := first[o.ID()]
		switch {
		case earlier == nil || roleOf(o) == never:
			first[o.ID()] = o
			return false
		case !reflect.DeepEqual(earlier.Object, o.Object):
			diags.Add(diag.NotImported, o, "%s differs from the one at %s, which is used instead; import them apart, or if this is an overlay, import what `kustomize build` prints",
				o.ID(), earlier.Location())
		}
		return true
	})
}

func whyLeftOut(o *manifest.Object, hasWorkload bool, used map[kube.ID]bool) string {
	secretType, _ := o.Object["type"].(string)
	switch role := roleOf(o); {
	case o.GetKind() == "Template":
		return "it is no OpenShift Template of a VM or disk; deliver it as before"
	case o.GetKind() == "Kustomization":
		return "import does not apply it; import what `kustomize build` prints"
	case o.GetKind() == "MachineSet":
		return "its platform has no pools; to deliver it with a Cluster, name its file under resources"
	case role == never:
		return "import does not carry this kind; to deliver it with the VMs, name its file under resources"
	case !hasWorkload:
		return "its namespace has no VM or disk; deliver it as before"
	case o.GetKind() == "Secret" && strings.HasPrefix(secretType, "kubernetes.io/docker"):
		return "a pull secret does not belong in git; deliver it as before"
	case role == whenUsed && !used[o.ID()]:
		return "no VM or disk names it; to deliver it with the VMs, name its file under resources"
	}
	return ""
}
