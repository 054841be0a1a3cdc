package verify

import (
	"maps"
	"slices"
	"strings"

	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/attachment"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const teachKustomize = "list virtwave's kustomizeconfig.yaml under the kustomization's configurations"

// checkWrittenReferences allows for what a cluster has already: it takes an unused object of almost the name to make a reference wrong.
func checkWrittenReferences(objects []*bundle.Object, diags *diag.List) {
	dangling := danglingLinks(objects, index(objects))
	if len(dangling) == 0 {
		return
	}
	unused := unusedAmong(objects)
	for _, broken := range dangling {
		from, to := broken.from, broken.to
		at, renamed, misspelt := mentionOf(from, to.Name), unused.renamed(to, from.ID().Name), unused.misspelt(to)
		switch {
		case broken.detail != "":
			diags.Add(diag.DoubtfulReference, whoWrote(from.Origin, "spec.port.targetPort"),
				"%s refers to %s%s, which has no such port; write one of its ports", from.ID(), broken.detail, to)
		case renamed != nil && specOf(from) != "" && specOf(from) == specOf(renamed):
			diags.Add(diag.BrokenReference, at, "%s refers to %s, which is now %s; %s", from.ID(), to, renamed.ID(), teachKustomize)
		case renamed != nil:
			diags.Add(diag.DoubtfulReference, at, "%s refers to %s, which seems to be %s now; write that name, or %s",
				from.ID(), to, renamed.ID(), teachKustomize)
		case misspelt != nil:
			diags.Add(diag.DoubtfulReference, at, "%s refers to %s, which is not here, and nothing uses %s; give both one name",
				from.ID(), to, misspelt.ID())
		case to.Is(kube.DataVolume) || to.Is(kube.Service):
			diags.Add(diag.OutsideReference, at, "%s needs %s, which is not here; add it, unless the cluster has it", from.ID(), to)
		}
	}
}

// checkWrittenSelectors reports a Service that its VM would answer, but for the labels that were added to its selector.
func checkWrittenSelectors(objects []*bundle.Object, diags *diag.List) {
	templates := templatesByLabel(objects)
	for _, o := range objects {
		if !o.ID().Is(kube.Service) || specOf(o) == "" {
			continue
		}
		selector := kube.ValueOf(kube.As[corev1.Service](o.Body)).Spec.Selector
		rendered := maps.Clone(selector)
		maps.DeleteFunc(rendered, func(key, _ string) bool { return !strings.HasPrefix(key, spec.Group+"/") })
		if len(rendered) < len(selector) && selectsAny(rendered, templates) && !selectsAny(selector, templates) {
			diags.Add(diag.BrokenReference, whoWrote(o.Origin, "spec.selector"),
				"%s selects nothing, since its VM's template lacks one of these labels; add it there, or %s", o.ID(), teachKustomize)
		}
	}
}

// mentionOf returns where a manifest names another object, or else the manifest.
func mentionOf(o *bundle.Object, name string) diag.Locator {
	at := o.Origin
	o.Origin.(*document.Node).At("spec").Walk(func(n *document.Node) {
		// A device and its volume are often named like the disk behind them.
		isListItem := n.Key == "name" && n.Parent().Parent().Kind == document.List
		if n.Text == name && !isListItem {
			at = n
		}
	})
	return at
}

// unused are the objects that no other refers to.
type unused struct {
	// byID also has an object under its name without the hash that kustomize's generators add.
	byID map[kube.ID]*bundle.Object
	// byKind is keyed by identities without a name.
	byKind map[kube.ID][]*bundle.Object
}

var generatedHash = lazy.Regexp(`-[2456789bcdfghkmt]{10}$`)

func unusedAmong(objects []*bundle.Object) unused {
	isUsed := map[kube.ID]bool{}
	for _, o := range objects {
		for _, r := range kube.References(o.Body) {
			isUsed[r.To.Underlying()] = true
		}
		if o.ID().Is(kube.Route) {
			isUsed[o.ID().Sibling(kube.Service, kube.ValueOf(kube.As[routev1.Route](o.Body)).Spec.To.Name)] = true
		}
	}
	u := unused{map[kube.ID]*bundle.Object{}, map[kube.ID][]*bundle.Object{}}
	for _, o := range objects {
		if id := o.ID().Underlying(); !isUsed[id] {
			kind := id.Sibling(id.GroupKind, "")
			u.byID[id.Sibling(id.GroupKind, generatedHash().ReplaceAllString(id.Name, ""))], u.byKind[kind] = o, append(u.byKind[kind], o)
		}
	}
	return u
}

// renamed returns the wanted object under a prefix or suffix that its user's name has too, as kustomize gives both.
func (u unused) renamed(wanted kube.ID, user string) *bundle.Object {
	wanted = wanted.Underlying()
	for end := len(user); end > 0; end = strings.LastIndex(user[:end], "-") {
		for start := range end {
			if o := u.byID[wanted.Sibling(wanted.GroupKind, user[:start]+wanted.Name+user[end:])]; o != nil {
				return o
			}
		}
	}
	return nil
}

// maxLookalikes bounds the search for a typo. Among more objects than that, a likeness is chance.
const maxLookalikes = 50

func (u unused) misspelt(wanted kube.ID) *bundle.Object {
	candidates := u.byKind[wanted.Sibling(wanted.Underlying().GroupKind, "")]
	if len(candidates) > maxLookalikes {
		return nil
	}
	if i := slices.IndexFunc(candidates, func(o *bundle.Object) bool { return attachment.IsTypo(o.ID().Name, wanted.Name) }); i >= 0 {
		return candidates[i]
	}
	return nil
}
