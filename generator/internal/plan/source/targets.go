package source

import (
	"maps"
	"path/filepath"
	"slices"

	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/paths"
)

// followTargets widens the plan round each Workload whose targets, or their clusters, have changed. That alone changes what the
// Clusters that list it deliver, and a target that is gone may have become a spec elsewhere.
func (c *checkout) followTargets(old, now *specs) {
	if c.covers(".") {
		return
	}
	var files, trees []string
	after := workloadsOf(now, c.Root)
	for declared, was := range workloadsOf(old, c.dir) {
		is := after[declared]
		if is == nil || was[0].Target+is[0].Target == "" || maps.Equal(was[0].ClusterByTarget, is[0].ClusterByTarget) {
			continue
		}
		files = append(files, declared.File)
		for _, w := range was {
			trees = append(trees, spec.TreePath(w))
		}
	}
	if files == nil {
		return
	}
	c.copySpecs(".")
	wanted := slices.Clone(files)
	add := func(root, name string) {
		relative, _ := relativeTo(root, name)
		wanted = append(wanted, relative)
	}
	for _, root := range []string{c.dir, c.Root} {
		var listed []string
		for _, name := range files {
			listed = append(listed, paths.Real(filepath.Join(root, name)))
		}
		for _, name := range spec.Listers(root, listed) {
			add(root, name)
		}
	}
	for _, d := range spec.Declared([]string{c.Root}) {
		if slices.Contains(trees, d.Path) {
			add(c.Root, d.File)
		}
	}
	slices.Sort(wanted)
	for _, name := range slices.Compact(wanted) {
		c.loadBoth(old, now, name, paths.Short(filepath.Join(c.Root, name)))
	}
}

// workloadsOf returns the Workloads that are loaded or listed, by where in the repository each is declared.
func workloadsOf(s *specs, root string) map[spec.Declaration][]*spec.Workload {
	found := map[spec.Declaration][]*spec.Workload{}
	add := func(w *spec.Workload) {
		declared := spec.DeclarationOf(w.Node())
		declared.File, _ = relativeTo(root, declared.File)
		found[declared] = append(found[declared], w)
	}
	for _, one := range s.loaded {
		switch one := one.(type) {
		case *spec.Workload:
			add(one)
		case *spec.Cluster:
			for _, w := range one.Workloads {
				add(w)
			}
		}
	}
	return found
}
