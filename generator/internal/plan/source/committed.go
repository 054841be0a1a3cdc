package source

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/paths"
)

// committedTree is a rendered tree in the revision. It is what the cluster has, whichever spec or release wrote it.
type committedTree struct {
	dir, owner string
	files      []string
	// spec is the old spec that it belongs to, if that is among the paths.
	spec spec.Spec
	// isReplaced is set if a new spec renders into its folder.
	isReplaced bool
	read       *estate.Tree
}

// findTrees lists the revision's trees, and reads only a file or two of each.
func (c *checkout) findTrees() {
	names := slices.DeleteFunc(slices.Clone(c.Files), func(name string) bool { return !argocd.Reads(name) })
	layout := output.NewLayout(names)
	c.trees = map[string]*committedTree{}
	for _, name := range names {
		if dir, folder := layout.Split(name); folder != "" {
			if c.trees[dir] == nil {
				c.trees[dir] = &committedTree{dir: dir}
			}
			t := c.trees[dir]
			if t.files = append(t.files, name); t.owner == "" {
				t.owner = output.Owner(c.read(name))
			}
		}
	}
	maps.DeleteFunc(c.trees, func(_ string, t *committedTree) bool { return t.owner == "" })
}

// isInTree reports whether a file lies in a folder of a tree that holds generated objects.
func (c *checkout) isInTree(name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if t := c.trees[path.Dir(dir)]; t != nil {
			_, isOne := slices.BinarySearch(t.files, name)
			return isOne && path.Base(dir) == argocd.ManifestDir
		}
	}
	return false
}

// sides takes the committed trees for the old side. The old specs supply only what no tree holds.
func (c *checkout) sides(old, now *specs, diags *diag.List) *Sides {
	declared := sync.OnceValue(func() []spec.DeclaredTree {
		c.copySpecs(".")
		return spec.Declared([]string{c.dir})
	})
	treeOfSpec := c.claimTrees(old.loaded, declared)
	for _, s := range now.loaded {
		if t := c.trees[spec.TreePath(s)]; t != nil {
			t.isReplaced = true
		}
	}
	sides := &Sides{Before: &estate.Estate{}, After: &estate.Estate{}, Close: c.Close}
	committed := c.readWanted(diags)
	isKnown := c.isOldSideKnown(old, now, treeOfSpec)
	var built []*estate.Tree
	for _, b := range old.render() {
		s, t := b.Origin.(spec.Spec), treeOf(b)
		t.File = c.inWorkTree(t.File)
		if held := treeOfSpec[s]; held != nil && !isRootOnly(held.read) {
			attachSpec(held.read, t)
		} else {
			built = append(built, t)
		}
	}
	reportOld(&old.diags, isKnown, strings.NewReplacer(c.dir+string(filepath.Separator), c.ref+":").Replace, diags)
	for _, t := range committed {
		switch {
		case t.spec != nil && isRootOnly(t.read):
			continue
		case t.spec == nil && t.isReplaced:
			c.nameCluster(t, declared())
		case t.spec == nil && !rendersIt(now.loaded, t):
			sides.After.Trees = append(sides.After.Trees, c.readWorkTree(t.dir, diags)...)
		}
		sides.Before.Trees = append(sides.Before.Trees, t.read)
	}
	likeManifests := len(sides.Before.Trees) > 0
	sides.Before.Trees = append(sides.Before.Trees, built...)
	pack(sides.Before.Trees, likeManifests)

	rendered := now.buildNew(func(spec.Spec) string { return c.Root }, likeManifests)
	sides.After.Trees = append(rendered, sides.After.Trees...)
	diags.Include(&now.diags)
	sides.After.Neighbours, sides.After.Unread = c.neighbours(sides.After.Trees)
	sides.Retained = c.retained
	return sides
}

// claimTrees finds each old spec's tree. One that is not at the spec's path was written under another root,
// or before the path changed.
func (c *checkout) claimTrees(old []spec.Spec, declared func() []spec.DeclaredTree) map[spec.Spec]*committedTree {
	treeOfSpec, byOwner := map[spec.Spec]*committedTree{}, map[string][]*committedTree{}
	for _, dir := range slices.Sorted(maps.Keys(c.trees)) {
		byOwner[c.trees[dir].owner] = append(byOwner[c.trees[dir].owner], c.trees[dir])
	}
	for _, s := range old {
		if t := c.trees[spec.TreePath(s)]; t != nil && t.spec == nil && !s.Head().Unusable {
			t.spec, treeOfSpec[s] = s, t
		}
	}
	for _, isIt := range []func(spec.Spec, *committedTree) bool{
		func(s spec.Spec, t *committedTree) bool { return strings.HasSuffix("/"+t.dir, "/"+spec.TreePath(s)) },
		func(s spec.Spec, t *committedTree) bool {
			return !slices.ContainsFunc(declared(), func(other spec.DeclaredTree) bool {
				return strings.HasSuffix("/"+t.dir, "/"+other.Path) && other.File != s.Location().File
			})
		},
	} {
		for _, s := range old {
			for _, t := range byOwner[spec.DeclarationOf(s.Head().Node()).Owner] {
				if treeOfSpec[s] == nil && t.spec == nil && isIt(s, t) {
					t.spec, treeOfSpec[s] = s, t
				}
			}
		}
	}
	return treeOfSpec
}

// readWanted reads the trees that the plan is about: those of its specs, those under its paths, and those that these list.
func (c *checkout) readWanted(diags *diag.List) (wanted []*committedTree) {
	var next []*committedTree
	for _, dir := range slices.Sorted(maps.Keys(c.trees)) {
		if t := c.trees[dir]; t.spec != nil || t.isReplaced || c.covers(dir) && !isHidden(dir) {
			next = append(next, t)
		}
	}
	isListed := map[*committedTree]bool{}
	for len(next) > 0 {
		batch := c.readCommitted(next, diags)
		wanted, next = append(wanted, batch...), nil
		for _, t := range batch {
			for _, o := range t.read.Objects {
				if !o.IsBorrowed {
					continue
				}
				if listed := c.trees[path.Dir(o.Source().Path)]; listed != nil && !isListed[listed] {
					if isListed[listed] = true; listed.read == nil {
						next = append(next, listed)
					}
				}
			}
		}
	}
	// A tree that its spec has moved away from is read by no one, once the root Application has been applied again.
	isCurrent := map[[2]string]bool{}
	rootOf := func(t *committedTree) [2]string {
		if t.read.Root == nil {
			return [2]string{t.owner}
		}
		return [2]string{t.owner, t.read.Root.Name}
	}
	for _, t := range wanted {
		isCurrent[rootOf(t)] = isCurrent[rootOf(t)] || t.spec != nil
	}
	return slices.DeleteFunc(wanted, func(t *committedTree) bool {
		return t.spec == nil && !isListed[t] && !t.isReplaced && isCurrent[rootOf(t)]
	})
}

// isHidden reports whether a search for specs would skip the folder.
func isHidden(dir string) bool { return dir != "." && strings.Contains("/"+dir, "/.") }

func (c *checkout) readCommitted(wanted []*committedTree, diags *diag.List) []*committedTree {
	var files []*file
	for _, t := range wanted {
		for _, name := range t.files {
			text, err := document.ReadText(bytes.NewReader(c.read(name)))
			f := &file{name: name, Piece: manifest.Piece{Text: text}, owner: output.Owner(text)}
			if files = append(files, f); err != nil {
				f.diags.Add(document.RuleFor(err), diag.Location{File: name}, "%s", err)
			}
		}
	}
	parseAll(files, c.Progress)
	var found diag.List
	trees, _ := readTrees(files, &found)
	for _, d := range found.Sorted() {
		d.File = c.ref + ":" + d.File
		diags.Add(diag.NothingToCompare, d.Location, "this committed file cannot be read, so no one can tell what the cluster has; "+
			"compare with an earlier revision")
	}
	return slices.DeleteFunc(wanted, func(t *committedTree) bool {
		t.read = trees[t.dir]
		return t.read == nil
	})
}

// readWorkTree reads a tree that no spec renders as it is on disk now. It returns none if the tree is gone.
func (c *checkout) readWorkTree(dir string, diags *diag.List) []*estate.Tree {
	var files []*file
	if folder := filepath.Join(c.Root, dir); isFolder(folder) {
		manifest.Walk([]string{folder}, nil, document.MaxFileBytes, diags, func(name string, text []byte) {
			relative, _ := relativeTo(c.Root, name)
			files = append(files, newFiles(relative, text)...)
		})
	}
	parseAll(files, c.Progress)
	if trees, _ := readTrees(files, diags); trees[dir] != nil {
		return []*estate.Tree{trees[dir]}
	}
	return nil
}

// rendersIt reports whether a new spec is the one that a tree was written for, though it has another path.
func rendersIt(now []spec.Spec, t *committedTree) bool {
	return slices.ContainsFunc(now, func(s spec.Spec) bool {
		g, root := s.Shared().GitOps, t.read.Root
		return spec.DeclarationOf(s.Head().Node()).Owner == t.owner && (g == nil || root == nil || g.Name == root.Name)
	})
}

// isOldSideKnown is false if an old spec cannot be built, and no tree stands in for it.
func (c *checkout) isOldSideKnown(old, now *specs, treeOfSpec map[spec.Spec]*committedTree) bool {
	hasTree := map[string]bool{}
	for _, s := range now.loaded {
		if t := c.trees[spec.TreePath(s)]; t != nil && t.read != nil && !isRootOnly(t.read) {
			name, _ := relativeTo(c.Root, s.Location().File)
			hasTree[filepath.Join(c.dir, name)] = true
		}
	}
	return !slices.ContainsFunc(old.diags.Sorted(), func(d diag.Diagnostic) bool {
		return d.Rule.Severity == diag.Error && !hasTree[d.File]
	}) && !slices.ContainsFunc(old.loaded, func(s spec.Spec) bool {
		return s.Head().Unusable && (treeOfSpec[s] == nil || isRootOnly(treeOfSpec[s].read))
	})
}

// attachSpec gives a committed tree what only its spec tells: the cluster, what no tree holds, and where objects come from.
func attachSpec(committed, built *estate.Tree) {
	committed.Spec, committed.Chain, committed.File, committed.Target = built.Spec, built.Chain, built.File, built.Target
	if committed.IsWorkload() {
		committed.Cluster = built.Cluster
	}
	for _, o := range built.Retired {
		committed.AddRetired(o)
	}
	origins := make(map[kube.ID]*estate.Object, len(built.Objects))
	for _, o := range built.Objects {
		if origins[o.ID] = o; o.IsSpecOnly {
			committed.Add(o)
		}
	}
	for _, o := range committed.Objects {
		if origin := origins[o.ID]; origin != nil {
			o.Built = origin.Built
		}
	}
}

// nameCluster tells a tree the Cluster that its old spec named, where that spec is outside the plan's paths.
func (c *checkout) nameCluster(t *committedTree, declared []spec.DeclaredTree) {
	for _, d := range declared {
		if d.Path != t.dir || d.Owner != t.owner || !t.read.IsWorkload() {
			continue
		}
		others := newSpecs(spec.Loader{Fetch: c.fetch})
		others.load(d.File)
		for _, s := range others.loaded {
			if spec.TreePath(s) == t.dir {
				t.read.Cluster, t.read.File = clusterOf(s), c.inWorkTree(d.File)
			}
		}
	}
}

// inWorkTree returns the name, from the working directory, that a file of the checkout has or had.
func (c *checkout) inWorkTree(name string) string {
	inside, _ := relativeTo(c.dir, name)
	return paths.Short(filepath.Join(c.Root, inside))
}
