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
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// link is one object's need of another.
type link struct {
	from *bundle.Object
	to   kube.ID
	// detail narrows the need, as in "the port http of ".
	detail string
	// usuallyOutside marks what a patch may well add without the spec rendering it.
	usuallyOutside bool
}

// index also holds each object under the names of what is made from it.
func index(objects []*bundle.Object) map[kube.ID]*bundle.Object {
	byID := make(map[kube.ID]*bundle.Object, len(objects))
	for _, o := range objects {
		byID[o.ID()] = o
		for _, made := range kube.Makes(o.Body) {
			byID[made] = cmp.Or(byID[made], o)
		}
	}
	return byID
}

func checkReferences(b *bundle.Bundle, before Baseline, diags *diag.List) {
	for id, o := range before.existed {
		if id.Is(kube.Namespace) && o.ID().Underlying() != id {
			diags.Add(diag.BrokenReference, blame(o), "after this patch the namespace %s is not rendered; set the namespace in the spec instead", id.Name)
		}
	}
	for _, broken := range danglingLinks(b.Objects, index(b.Objects)) {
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

func danglingLinks(objects []*bundle.Object, byID map[kube.ID]*bundle.Object) []link {
	var dangling []link
	for _, o := range objects {
		for _, r := range kube.References(o.Body) {
			if byID[r.To] == nil && !r.Optional {
				isUsuallyRendered := r.To.Is(kube.DataVolume) || r.To.Is(kube.Secret) && r.FirstBoot && r.Volume != ""
				dangling = append(dangling, link{from: o, to: r.To, usuallyOutside: !isUsuallyRendered})
			}
		}
	}
	templates := templatesByLabel(objects)
	for _, o := range objects {
		switch kube.KindOf(o.Body) {
		case kube.Service:
			if service := kube.As[corev1.Service](o.Body); service != nil && !o.Handwritten && !selectsAny(service.Spec.Selector, templates) {
				dangling = append(dangling, link{from: o, to: kube.ID{GroupKind: kube.VirtualMachine}})
			}
		case kube.Route:
			if route := kube.As[routev1.Route](o.Body); route != nil {
				dangling = append(dangling, danglingRouteLinks(o, route, byID)...)
			}
		}
	}
	return dangling
}

// templatesByLabel indexes the VMs' labels by one at a time, so that a fleet's Services are not each compared with every VM.
func templatesByLabel(objects []*bundle.Object) map[[2]string][]labels.Set {
	templates := map[[2]string][]labels.Set{}
	for _, o := range objects {
		if kube.KindOf(o.Body) != kube.VirtualMachine {
			continue
		}
		if vm := kube.As[kubevirtv1.VirtualMachine](o.Body); vm != nil && vm.Spec.Template != nil {
			for key, value := range vm.Spec.Template.ObjectMeta.Labels {
				templates[[2]string{key, value}] = append(templates[[2]string{key, value}], vm.Spec.Template.ObjectMeta.Labels)
			}
		}
	}
	return templates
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

func danglingRouteLinks(o *bundle.Object, route *routev1.Route, byID map[kube.ID]*bundle.Object) []link {
	to := o.ID().Sibling(kube.Service, route.Spec.To.Name)
	if byID[to] == nil {
		return []link{{from: o, to: to}}
	}
	service := kube.As[corev1.Service](byID[to].Body)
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
