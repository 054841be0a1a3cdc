package verify

import (
	"cmp"
	"slices"
	"strconv"

	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// link is one object's need of another.
type link struct {
	from *bundle.Object
	to   bundle.ID
	// detail narrows the need, as in "the port http of ".
	detail string
	// usuallyOutside marks what a patch may well add without the spec rendering it.
	usuallyOutside bool
}

// index leaves out API groups, since links name only kinds.
func index(objects []*bundle.Object) map[bundle.ID]*bundle.Object {
	byID := make(map[bundle.ID]*bundle.Object, len(objects))
	for _, o := range objects {
		id := o.ID()
		if id.Group = ""; id.Kind == "ExternalSecret" || id.Kind == "SealedSecret" {
			id.Kind = "Secret"
		}
		byID[id] = o
	}
	return byID
}

func checkReferences(b *bundle.Bundle, before Baseline, diags *diag.List) {
	for id, o := range before.existed {
		if id.Kind == "Namespace" && o.ID() != id {
			diags.Add(diag.BrokenReference, blame(o), "after this patch the namespace %s is not rendered; set the namespace in the spec instead", id.Name)
		}
	}
	for _, broken := range danglingLinks(b.Objects) {
		target := before.existed[broken.to]
		if before.dangling[broken] || broken.usuallyOutside && target == nil {
			continue
		}
		at := broken.from.PatchedBy
		if at == nil && target != nil {
			at = target.PatchedBy
		}
		if broken.to.Name == "" {
			diags.Add(diag.BrokenReference, cmp.Or(at, lastPatchTo(b, broken.from.Group)), "after this patch %s selects nothing; keep its selector and the template's labels equal", broken.from.ID())
			continue
		}
		diags.Add(diag.BrokenReference, cmp.Or(at, broken.from.Origin), "after this patch %s refers to %s%s, which is not rendered; change both ends, or use the spec's own fields",
			broken.from.ID(), broken.detail, broken.to)
	}
}

func lastPatchTo(b *bundle.Bundle, group string) diag.Locator {
	for _, o := range slices.Backward(b.Objects) {
		if o.Group == group && o.PatchedBy != nil {
			return o.PatchedBy
		}
	}
	return b.Origin
}

func danglingLinks(objects []*bundle.Object) []link {
	byID := index(objects)
	// Indexed by one label at a time, so that a fleet's Services are not each compared with every VM.
	templates := map[[2]string][]labels.Set{}
	var dangling []link
	for _, o := range objects {
		if o.ID().Kind != "VirtualMachine" {
			continue
		}
		if vm := bundle.As[kubevirtv1.VirtualMachine](o); vm != nil && vm.Spec.Template != nil {
			for key, value := range vm.Spec.Template.ObjectMeta.Labels {
				templates[[2]string{key, value}] = append(templates[[2]string{key, value}], vm.Spec.Template.ObjectMeta.Labels)
			}
			dangling = append(dangling, slices.DeleteFunc(vmLinks(o, vm), func(l link) bool { return byID[l.to] != nil })...)
		}
	}
	for _, o := range objects {
		switch o.ID().Kind {
		case "Service":
			if service := bundle.As[corev1.Service](o); service != nil && !o.Handwritten && !selectsAny(service.Spec.Selector, templates) {
				dangling = append(dangling, link{from: o, to: bundle.ID{Kind: "VirtualMachine"}})
			}
		case "Route":
			if route := bundle.As[routev1.Route](o); route != nil {
				dangling = append(dangling, danglingRouteLinks(o, route, byID)...)
			}
		}
	}
	return dangling
}

func selectsAny(selector map[string]string, templates map[[2]string][]labels.Set) bool {
	var fewest []labels.Set
	for key, value := range selector {
		candidates := templates[[2]string{key, value}]
		if candidates == nil {
			return false
		}
		if fewest == nil || len(candidates) < len(fewest) {
			fewest = candidates
		}
	}
	return slices.ContainsFunc(fewest, func(template labels.Set) bool { return labels.ValidatedSetSelector(selector).Matches(template) })
}

func vmLinks(o *bundle.Object, vm *kubevirtv1.VirtualMachine) []link {
	var links []link
	add := func(kind, name string, usuallyOutside bool) {
		links = append(links, link{from: o, to: bundle.ID{Kind: kind, Namespace: vm.Namespace, Name: name}, usuallyOutside: usuallyOutside})
	}
	addSecret := func(secret *corev1.LocalObjectReference) {
		if secret != nil {
			add("Secret", secret.Name, false)
		}
	}
	for _, volume := range vm.Spec.Template.Spec.Volumes {
		switch source := bundle.CloudInitOf(volume); {
		case source != nil:
			addSecret(source.UserDataSecretRef)
			addSecret(source.NetworkDataSecretRef)
		case volume.Sysprep != nil:
			addSecret(volume.Sysprep.Secret)
		case volume.Secret != nil:
			add("Secret", volume.Secret.SecretName, true)
		case volume.ConfigMap != nil:
			add("ConfigMap", volume.ConfigMap.Name, true)
		case volume.PersistentVolumeClaim != nil:
			add("PersistentVolumeClaim", volume.PersistentVolumeClaim.ClaimName, true)
		case volume.DataVolume != nil:
			if !slices.ContainsFunc(vm.Spec.DataVolumeTemplates, func(t kubevirtv1.DataVolumeTemplateSpec) bool { return t.Name == volume.DataVolume.Name }) {
				add("DataVolume", volume.DataVolume.Name, false)
			}
		}
	}
	for _, credential := range vm.Spec.Template.Spec.AccessCredentials {
		if keys := credential.SSHPublicKey; keys != nil && keys.Source.Secret != nil {
			add("Secret", keys.Source.Secret.SecretName, true)
		}
	}
	return links
}

func danglingRouteLinks(o *bundle.Object, route *routev1.Route, byID map[bundle.ID]*bundle.Object) []link {
	to := bundle.ID{Kind: "Service", Namespace: route.Namespace, Name: route.Spec.To.Name}
	if byID[to] == nil {
		return []link{{from: o, to: to}}
	}
	service := bundle.As[corev1.Service](byID[to])
	if service == nil || route.Spec.Port == nil {
		return nil
	}
	wanted := route.Spec.Port.TargetPort.String()
	if slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
		return port.Name == wanted || strconv.Itoa(int(cmp.Or(port.TargetPort.IntVal, port.Port))) == wanted
	}) {
		return nil
	}
	return []link{{from: o, to: to, detail: "the port " + wanted + " of "}}
}
