package plan

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
)

// pair links each object to its counterpart: first within a spec, since different clusters hold equal objects, then across specs.
func pair(before, after *state) {
	link := func(a, b *object) { a.counterpart, b.counterpart = b, a }
	waiting := map[kube.ID][]*object{}
	for _, o := range after.objects {
		if old := before.owned(o.owner, o.ID); old != nil && old.counterpart == nil {
			link(old, o)
		} else {
			waiting[o.ID] = append(waiting[o.ID], o)
		}
	}
	for _, old := range before.objects {
		if queue := waiting[old.ID]; old.counterpart == nil && len(queue) > 0 {
			link(old, queue[0])
			waiting[old.ID] = queue[1:]
		}
	}
}

// assumeNamespaces puts manifests that name no namespace in the one where the other side has most of them.
func assumeNamespaces(before, after *state) {
	if !slices.ContainsFunc(before.objects, func(o *object) bool { return o.owner == "" && o.Namespace == "" }) {
		return
	}
	candidates := map[kube.ID][]string{}
	for _, o := range after.objects {
		if bare := (kube.ID{GroupKind: schema.GroupKind{Group: o.Group, Kind: o.Kind}, Name: o.Name}); before.byID[bare] != nil && before.byID[o.ID] == nil {
			candidates[bare] = append(candidates[bare], o.Namespace)
		}
	}
	votes, usual := map[string]int{}, ""
	for _, o := range before.objects {
		for _, namespace := range candidates[o.ID] {
			if votes[namespace]++; votes[namespace] > votes[usual] {
				usual = namespace
			}
		}
	}
	for _, o := range before.objects {
		if o.owner != "" || o.Namespace != "" || after.byID[o.ID] != nil {
			continue
		}
		if found := candidates[o.ID]; found != nil {
			o.Namespace = slices.MaxFunc(found, func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
		} else if o.isDisk() || o.Kind == kindVM || o.Kind == kindSecret {
			o.Namespace = usual
		}
		before.index(o)
	}
}

// assumeApplications links the objects of a rendered stream, which unlike a tree does not say who delivers what.
// An object is taken to have the Application that it has on the other side, or failing that, one of its spec's that only this side has.
func assumeApplications(s *state) {
	roots, unpaired := map[string]*object{}, map[string]*object{}
	for _, o := range s.objects {
		if o.application == nil || o.owner == "" || o.built != nil {
			continue
		}
		if part := partOf(o); part == argocd.ApplicationsDir || part == argocd.ManifestDir {
			roots[o.owner] = o
		}
		if o.counterpart == nil && partOf(o) != argocd.ApplicationsDir {
			unpaired[o.owner] = o
		}
	}
	for _, o := range s.objects {
		root := roots[o.owner]
		if o.app != nil || root == nil || root == o || o.isUnsynced {
			continue
		}
		other := o.counterpart
		switch {
		case o.application != nil || partOf(root) == argocd.ManifestDir:
			o.app = root
		case other != nil && other.app != nil && other.app.counterpart != nil && other.app.counterpart != root:
			o.app = other.app.counterpart
		case other != nil:
			o.app = unpaired[o.owner]
		}
	}
}

// partOf returns the folder of the tree that an Application syncs, or with the plugin, would.
func partOf(app *object) string {
	source := app.application.Spec.Source
	if source.Plugin == nil {
		return source.Path[strings.LastIndex(source.Path, "/")+1:]
	}
	for _, parameter := range source.Plugin.Parameters {
		if parameter.Name == "select" && parameter.String == argocd.SelectResources {
			return argocd.ManifestDir
		} else if parameter.Name == "select" {
			return parameter.String
		}
	}
	return ""
}
