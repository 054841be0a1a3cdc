package estate

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
)

// linkListed puts each Workload that a Cluster lists under that Cluster. One that several list is a tree on each.
func (e *Estate) linkListed() {
	roots := map[listing]*Tree{}
	for _, t := range e.Trees {
		if t.IsWorkload() && t.Root != nil {
			roots[listingOf(t.Root)] = t
		}
	}
	for _, cluster := range e.Trees {
		cluster.Objects = slices.DeleteFunc(cluster.Objects, func(borrowed *Object) bool {
			if !borrowed.IsBorrowed || roots[listingOf(borrowed)] == nil {
				return false
			}
			listed := roots[listingOf(borrowed)]
			if listed.Root.App != nil {
				listed = listed.clone()
				e.Trees = append(e.Trees, listed)
			}
			if listed.Cluster = cluster.Cluster; borrowed.App != nil {
				listed.Root.App = borrowed.App
				borrowed.App.Syncs[slices.Index(borrowed.App.Syncs, borrowed)] = listed.Root
			}
			return true
		})
	}
	e.nameByNeighbours()
}

// listing identifies a root Application in both trees that hold it.
type listing struct {
	kube.ID
	Source
}

func listingOf(root *Object) listing { return listing{root.local(), root.Source()} }

// nameByNeighbours names the cluster of each Workload that exactly one Cluster outside the plan lists.
func (e *Estate) nameByNeighbours() {
	listers := map[listing][]*Tree{}
	for _, cluster := range e.Neighbours {
		for _, o := range cluster.Objects {
			if o.IsBorrowed {
				listers[listingOf(o)] = append(listers[listingOf(o)], cluster)
			}
		}
	}
	for _, t := range slices.Concat(e.Trees, e.Neighbours) {
		if t.Root != nil && t.Cluster.Name == "" && len(listers[listingOf(t.Root)]) == 1 {
			t.Cluster = listers[listingOf(t.Root)][0].Cluster
		}
	}
}

// clone copies a tree and its objects, which share their content. Its root is delivered by nothing.
func (t *Tree) clone() *Tree {
	copied := &Tree{Form: t.Form, Kind: t.Kind, Name: t.Name, Path: t.Path, File: t.File, Spec: t.Spec, Mistakes: t.Mistakes}
	copied.Target, copied.Chain, copied.IsBrought = t.Target, t.Chain, t.IsBrought
	for _, o := range t.Retired {
		copied.AddRetired(new(*o))
	}
	copies := make(map[*Object]*Object, len(t.Objects))
	for _, o := range t.Objects {
		twin := *o
		if twin.App = nil; o.IsApplication() {
			twin.Delivery = &Delivery{Application: o.Application, Folder: o.Folder, Opaque: o.Opaque}
		}
		copies[o] = &twin
		copied.Add(&twin)
	}
	for _, o := range t.Objects {
		copies[o].DeliverBy(copies[o.App])
	}
	copied.Root = copies[t.Root]
	return copied
}

// followRenamedClusters gives the old side's Clusters the names that they have now.
func followRenamedClusters(before, after *Estate) {
	byRoot, isKept := map[ClusterSpec]string{}, map[ClusterSpec]bool{}
	for _, t := range slices.Concat(after.Trees, after.Neighbours) {
		if c := t.Cluster; c.Root != "" {
			byRoot[ClusterSpec{Root: c.Root, Path: c.Path}], isKept[c] = c.Name, true
		}
	}
	renamed, isTaken := map[string]string{}, map[string]bool{}
	for _, t := range before.Trees {
		if name := byRoot[ClusterSpec{Root: t.Cluster.Root, Path: t.Cluster.Path}]; name != "" && !isKept[t.Cluster] {
			renamed[t.Cluster.Name], isTaken[name] = name, true
		}
	}
	for _, t := range before.Trees {
		if name := t.Cluster.Name; renamed[name] != "" {
			t.Cluster.Name = renamed[name]
		} else if isTaken[name] {
			t.Cluster.Name = "former-" + name
		}
	}
}

// placeObjects completes every identity with its cluster.
func placeObjects(before, after *Estate) {
	all := slices.Concat(before.Trees, after.Trees, after.Neighbours)
	for _, t := range all {
		t.server = t.destination()
	}
	// With the server unchanged, to name a Cluster for the first time or to cease naming one is no move.
	// Nor is it one to gain or lose gitops.
	for _, t := range all {
		if other := t.Counterpart; other != nil {
			if t.server = cmp.Or(t.server, other.server); t.server == cmp.Or(other.server, t.server) {
				t.Cluster.Name = cmp.Or(t.Cluster.Name, other.Cluster.Name)
			}
		}
	}
	for _, t := range all {
		t.place()
	}
	before.separateUnnamed()
	after.separateUnnamed()
	before.placePlain(after)
	after.placePlain(before)
}

// destination returns the server that the tree's first Application for objects delivers to, or "".
func (t *Tree) destination() string {
	for _, o := range t.Objects {
		if o.IsApplication() && o.Folder != "" && o.Folder != argocd.ApplicationsDir {
			return o.Server()
		}
	}
	if t.Root != nil {
		return t.Root.Server()
	}
	return ""
}

func (t *Tree) place() {
	for _, o := range slices.Concat(t.Objects, t.Retired) {
		o.Cluster = kube.Cluster{Name: t.Cluster.Name, Server: t.server}
		switch {
		case o.IsUnsynced:
			o.Cluster.Server = ""
		case o == t.Root || o.IsBorrowed:
			o.Cluster.Server = kube.InCluster
		case o.App != nil:
			o.Cluster.Server = o.App.Server()
			if o.Namespace == "" && !kube.Lookup(o.GroupKind).ClusterScoped {
				o.Namespace = o.App.Application.Spec.Destination.Namespace
			}
		}
	}
}

// separateUnnamed tells apart rendered trees that hold the same object. They must be for different clusters,
// which no spec is at hand to name, so each cluster is called after its tree.
func (e *Estate) separateUnnamed() {
	unnamed := slices.DeleteFunc(slices.Clone(e.Trees), func(t *Tree) bool { return t.Form != Files || t.Cluster.Name != "" })
	if len(unnamed) < 2 {
		return
	}
	holders, collides := map[kube.ID]*Tree{}, map[*Tree]bool{}
	for _, t := range unnamed {
		for _, o := range t.Objects {
			if first := holders[o.ID]; first == nil {
				holders[o.ID] = t
			} else if first != t && !o.Is(kube.Namespace) {
				collides[first], collides[t] = true, true
			}
		}
	}
	for t := range collides {
		for _, one := range []*Tree{t, t.Counterpart} {
			if one != nil {
				one.Cluster.Name = t.Path
				one.place()
			}
		}
	}
}
