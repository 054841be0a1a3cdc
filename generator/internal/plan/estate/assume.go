package estate

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Streams and plain manifests say less than specs and trees do. What they leave out is taken from the other side.

func (e *Estate) treesOf(form Form) []*Tree {
	return slices.DeleteFunc(slices.Clone(e.Trees), func(t *Tree) bool { return t.Form != form })
}

// byLocalID groups the objects by their identity without the cluster.
func byLocalID(trees ...*Tree) map[kube.ID][]*Object {
	found := map[kube.ID][]*Object{}
	for _, t := range trees {
		for _, o := range t.Objects {
			found[o.local()] = append(found[o.local()], o)
		}
	}
	return found
}

// assumeNamespaces puts manifests that name no namespace in the one where the other side has most of them.
func assumeNamespaces(before, after *Estate) {
	for _, plain := range before.treesOf(Plain) {
		own, others := byLocalID(before.Trees...), byLocalID(after.Trees...)
		candidates := map[kube.ID][]string{}
		for _, t := range after.Trees {
			for _, o := range t.Objects {
				if bare := (kube.ID{GroupKind: o.GroupKind, Name: o.Name}); own[bare] != nil && own[o.ID] == nil {
					candidates[bare] = append(candidates[bare], o.Namespace)
				}
			}
		}
		var votes ballot[string]
		for _, o := range plain.Objects {
			for _, namespace := range candidates[o.ID] {
				votes.add(namespace)
			}
		}
		for _, o := range plain.Objects {
			switch found := candidates[o.ID]; {
			case o.Namespace != "" || others[o.ID] != nil:
			case found != nil:
				o.Namespace = slices.MaxFunc(found, votes.compare)
			case o.IsDisk() || o.Is(kube.VirtualMachine) || o.Is(kube.Secret):
				o.Namespace = votes.winner
			}
		}
	}
}

// placePlain puts plain manifests on the cluster where the other side has most of them.
func (e *Estate) placePlain(other *Estate) {
	for _, plain := range e.treesOf(Plain) {
		others := byLocalID(other.Trees...)
		var votes ballot[kube.Cluster]
		for _, o := range plain.Objects {
			for _, twin := range others[o.local()] {
				votes.add(twin.Cluster)
			}
		}
		for _, t := range other.Trees {
			if votes.counts == nil && t.Form != Plain {
				votes.add(kube.Cluster{Name: t.Cluster.Name, Server: t.server})
			}
		}
		for _, o := range plain.Objects {
			if twins := others[o.local()]; twins != nil {
				o.Cluster = slices.MaxFunc(twins, func(a, b *Object) int { return votes.compare(a.Cluster, b.Cluster) }).Cluster
			} else {
				o.Cluster = votes.winner
			}
		}
	}
}

// ballot counts votes. The winner is the first to reach the highest count.
type ballot[T comparable] struct {
	counts map[T]int
	winner T
}

func (b *ballot[T]) add(choice T) {
	if b.counts == nil {
		b.counts = map[T]int{}
	}
	if b.counts[choice]++; b.counts[choice] > b.counts[b.winner] {
		b.winner = choice
	}
}

func (b *ballot[T]) compare(x, y T) int { return cmp.Compare(b.counts[x], b.counts[y]) }

// splitStreams tells apart the specs of one name in a stream, whose annotations give only the name, and finds their roots.
func (e *Estate) splitStreams(other *Estate) {
	for _, stream := range e.treesOf(Stream) {
		models := slices.DeleteFunc(slices.Clone(other.Trees), func(t *Tree) bool { return t.Owner() != stream.Owner() })
		parts := []*Tree{stream}
		if len(models) > 1 {
			parts = stream.splitLike(models)
			i := slices.Index(e.Trees, stream)
			e.Trees = slices.Replace(e.Trees, i, i+1, parts...)
		}
		for _, t := range parts {
			t.findApplications()
		}
	}
}

// splitLike puts each object with the model that has it, or failing that, that has its namespace or its tree's folder.
func (t *Tree) splitLike(models []*Tree) (parts []*Tree) {
	// A Workload's targets have the same objects, and differ in their root Applications.
	own := byLocalID(t)
	isShown := func(model *Tree) bool { return model.Root != nil && own[model.Root.local()] != nil }
	models = slices.Concat(slices.DeleteFunc(slices.Clone(models), func(model *Tree) bool { return !isShown(model) }), slices.DeleteFunc(models, isShown))
	twins, byNamespace, partOf := byLocalID(models...), map[string]*Tree{}, map[*Tree]*Tree{}
	for _, model := range models {
		for _, o := range model.Objects {
			byNamespace[o.Namespace] = cmp.Or(byNamespace[o.Namespace], model)
		}
	}
	for _, o := range t.Objects {
		model := byNamespace[o.Namespace]
		if found := twins[o.local()]; found != nil {
			model = found[0].Tree
		} else if o.IsApplication() {
			model = nil
			for _, one := range models {
				if source := o.Source(); strings.HasPrefix(spec.PluginTreePath(source.Path, source.Target)+"/", one.Path+"/") {
					model = one
				}
			}
		}
		if partOf[model] == nil {
			partOf[model] = &Tree{Form: Stream, Kind: t.Kind, Name: t.Name, File: t.File, Cluster: t.Cluster}
			if parts = append(parts, partOf[model]); model != nil {
				partOf[model].Path = model.Path
			}
		}
		partOf[model].Add(o)
	}
	return parts
}

func (t *Tree) findApplications() {
	for _, o := range t.Objects {
		if !o.IsApplication() {
			continue
		}
		if o.Folder = o.Source().folder(); o.Folder == argocd.ApplicationsDir || o.Folder == argocd.ManifestDir {
			t.SetRoot(o)
		}
	}
}

// assumeApplications says who delivers the objects of a stream. An object is taken to have the Application that it has
// on the other side, or failing that, one of its spec's that only this side has.
func (e *Estate) assumeApplications(other *Estate) {
	streams := slices.DeleteFunc(e.treesOf(Stream), func(t *Tree) bool { return t.Root == nil })
	if len(streams) == 0 {
		return
	}
	own, others := byLocalID(streams...), byLocalID(other.Trees...)
	for _, t := range streams {
		var unpaired *Object
		for _, o := range t.Objects {
			if o.IsApplication() && others[o.local()] == nil && o.Folder != "" && o.Folder != argocd.ApplicationsDir {
				unpaired = o
			}
		}
		for _, o := range t.Objects {
			switch twin := cmp.Or(others[o.local()]...); {
			case o == t.Root || o.IsUnsynced:
			case t.Root.Folder == argocd.ManifestDir || o.IsApplication() && o.Folder != "":
				o.DeliverBy(t.Root)
			case twin == nil:
			case twin.App != nil && own[twin.App.local()] != nil && own[twin.App.local()][0] != t.Root:
				o.DeliverBy(own[twin.App.local()][0])
			default:
				o.DeliverBy(unpaired)
			}
		}
	}
}
