package estate

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// Match gives every object of both sides its cluster, and links it to what it is on the other side.
func Match(before, after *Estate) {
	before.linkListed()
	after.linkListed()
	assumeNamespaces(before, after)
	before.splitStreams(after)
	after.splitStreams(before)
	followRenamedClusters(before, after)
	matchTrees(before.Trees, after.Trees)
	before.assumeApplications(after)
	after.assumeApplications(before)
	placeObjects(before, after)
	for _, t := range before.Trees {
		t.IsOld = true
	}
	before.index()
	after.index()
	for _, o := range before.Objects {
		if now := after.byID[o.ID]; now != nil {
			o.Counterpart, now.Counterpart = now, o
		}
	}
	findMoves(before, after)
	findRenames(before, after)
}

// treeKeys tell that two trees are one spec's, from the surest sign to the weakest.
var treeKeys = []func(t *Tree) []string{
	func(t *Tree) []string { return []string{t.Owner(), t.rootName(), t.Cluster.Name, t.Path} },
	func(t *Tree) []string { return []string{t.Owner(), t.rootName(), t.Cluster.Name, t.File} },
	func(t *Tree) []string { return []string{t.Owner(), t.rootName(), t.Path} },
	func(t *Tree) []string { return []string{t.Owner(), t.rootName(), t.Cluster.Name} },
	func(t *Tree) []string { return []string{t.Owner(), t.Path} },
	func(t *Tree) []string { return []string{t.Kind, t.rootName(), t.Path} },
	func(t *Tree) []string { return []string{t.Owner(), t.File, t.Target} },
	func(t *Tree) []string { return []string{t.Owner(), t.Cluster.Name, t.Target} },
	func(t *Tree) []string { return []string{t.Owner(), t.Cluster.Name} },
	func(t *Tree) []string { return []string{t.Owner(), t.File} },
	func(t *Tree) []string { return []string{t.Owner()} },
}

// matchTrees pairs the trees by spec, and takes a lone one that goes beside a lone one that comes for a rename.
func matchTrees(before, after []*Tree) {
	unmatched := func(trees []*Tree) []*Tree {
		return slices.DeleteFunc(slices.Clone(trees), func(t *Tree) bool { return t.Counterpart != nil || t.Form == Plain })
	}
	for _, keyOf := range treeKeys {
		before, after = unmatched(before), unmatched(after)
		waiting := map[string][]*Tree{}
		for _, t := range after {
			key := strings.Join(keyOf(t), "\n")
			waiting[key] = append(waiting[key], t)
		}
		for _, t := range before {
			key := strings.Join(keyOf(t), "\n")
			if queue := waiting[key]; len(queue) > 0 {
				t.Counterpart, queue[0].Counterpart, waiting[key] = queue[0], t, queue[1:]
			}
		}
	}
	before, after = unmatched(before), unmatched(after)
	if len(before) == 1 && len(after) == 1 && before[0].Kind == after[0].Kind {
		before[0].Counterpart, after[0].Counterpart = after[0], before[0]
	}
}

// findMoves links each object that leaves its cluster to one of its name that is new on another.
func findMoves(before, after *Estate) {
	arrivals := map[kube.ID][]*Object{}
	for _, o := range after.Objects {
		if o.Counterpart == nil {
			arrivals[o.local()] = append(arrivals[o.local()], o)
		}
	}
	for _, o := range before.Objects {
		if o.Counterpart != nil {
			continue
		}
		for _, now := range arrivals[o.local()] {
			// A root Application moves only with its own spec. Another spec's may merely have the same name.
			if now.Tree == o.Tree.Counterpart || o.MovedTo == nil && o != o.Tree.Root {
				o.MovedTo = now
			}
		}
	}
}
