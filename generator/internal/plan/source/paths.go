package source

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/paths"
)

// argument is OLD or NEW: specs, or else the trees that were read from manifests.
type argument struct {
	path string
	// text is what the path holds, unless it is a folder. files are the manifests that await parsing.
	text  []byte
	files []*file
	specs *specs
	trees []*estate.Tree
	diags diag.List
}

// Paths reads two sides that are each a spec, a folder, a tree or a file of manifests. It returns nil after an error.
func Paths(oldPath, newPath string, in Input, diags *diag.List) *Sides {
	old, now := in.open(oldPath), in.open(newPath)
	in.parse(old, now)
	if trees := in.treesBeside(oldPath, old, now); trees != nil {
		old = trees
	}
	if now.isEmpty() {
		diags.Add(diag.NoSpec, diag.Location{File: newPath}, "no spec or manifest is here; to plan the deletion of every spec, use --base")
	}
	if old.isEmpty() {
		diags.Add(diag.DoubtfulBase, diag.Location{File: oldPath}, "no spec or manifest is here, so everything counts as new; check the path")
	}
	sides := &Sides{Close: func() {}}
	wantedOld, wantedNew := now.wantsWorkload(), old.wantsWorkload()
	likeManifests := old.specs == nil || now.specs == nil
	if s := old.specs; s != nil {
		s.addListed(wantedOld)
		isReadable := !s.diags.HasErrors() && !slices.ContainsFunc(s.loaded, func(one spec.Spec) bool { return one.Head().Unusable })
		for _, b := range s.render() {
			old.trees = append(old.trees, treeOf(b))
		}
		pack(old.trees, likeManifests)
		reportOld(&s.diags, isReadable, func(text string) string { return text }, diags)
	}
	if s := now.specs; s != nil {
		s.addListed(wantedNew)
		now.trees = s.buildNew(old.repositoryOf, likeManifests)
		diags.Include(&s.diags)
	}
	diags.Include(&old.diags)
	if diags.Include(&now.diags); diags.HasErrors() {
		return nil
	}
	dropSpecOnly(old.trees, now.trees, diags)
	dropSpecOnly(now.trees, old.trees, diags)
	sides.Before, sides.After = &estate.Estate{Trees: old.trees}, &estate.Estate{Trees: now.trees}
	return sides
}

func (a *argument) isEmpty() bool { return a.specs == nil && len(a.trees) == 0 && !a.diags.HasErrors() }

// repositoryOf says where to look for a new spec's stray files. Only rendered trees can show whether they are new.
func (a *argument) repositoryOf(s spec.Spec) string {
	if !slices.ContainsFunc(a.trees, func(t *estate.Tree) bool { return t.Form == estate.Files }) {
		return ""
	}
	return s.Head().Node().Origin().Root
}

// wantsWorkload says which listed Workloads the other side's Clusters bring: to meet manifests, only those among them.
func (a *argument) wantsWorkload() func(*spec.Workload) bool {
	if a.specs != nil {
		return everyWorkload
	}
	isRendered := map[string]bool{}
	for _, t := range a.trees {
		hasResources := slices.ContainsFunc(t.Objects, func(o *estate.Object) bool { return !o.IsApplication() })
		isRendered[t.Owner()] = isRendered[t.Owner()] || hasResources
	}
	return func(w *spec.Workload) bool { return isRendered[spec.DeclarationOf(w.Node()).Owner] }
}

// open reads what is not a folder. A pipe, as the shell makes for <(command), can be read only once.
func (in Input) open(path string) *argument {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		if pipe, err := os.Open(path); err == nil {
			defer func() { _ = pipe.Close() }()
			in.Stdin, path = pipe, "-"
		}
	}
	a := &argument{path: path}
	if !isFolder(path) {
		a.readFiles(in.Stdin)
	}
	return a
}

func (a *argument) readFiles(stdin io.Reader) {
	manifest.Walk([]string{a.path}, stdin, manifest.MaxStreamBytes, &a.diags, func(name string, whole []byte) {
		a.files, a.text = append(a.files, newFiles(name, whole)...), whole
	})
}

// parse prefers specs, so that a repository stands for its specs and not for the trees beside them.
func (in Input) parse(arguments ...*argument) {
	_ = parallel.Each(len(arguments), func(i int) error { // An argument keeps its own findings.
		arguments[i].loadSpecs(in.Repository)
		return nil
	})
	for _, a := range arguments {
		if a.specs == nil {
			a.readManifests(in.Progress)
		}
		a.files, a.text = nil, nil
	}
}

func (a *argument) loadSpecs(repository string) {
	if isFolder(a.path) || !a.diags.HasErrors() && mayHoldSpec(a.text) {
		s := newSpecs(spec.Loader{Root: repository, Stdin: bytes.NewReader(a.text)})
		if s.load(a.path); len(s.loaded) > 0 || s.diags.HasErrors() {
			a.specs, a.diags = s, diag.List{}
		}
	}
}

// mayHoldSpec spares the loader a rendered stream, which may be far past the limits of a spec.
func mayHoldSpec(text []byte) bool {
	return spec.Declares(text) || len(text) <= document.MaxFileBytes && !bytes.Contains(text, []byte(bundle.SpecAnnotation))
}

func (a *argument) readManifests(progress parallel.Progress) {
	if isFolder(a.path) {
		a.readFiles(nil)
	}
	parseAll(a.files, progress)
	trees, rest := readTrees(a.files, &a.diags)
	for _, dir := range slices.Sorted(maps.Keys(trees)) {
		a.addTree(trees[dir])
	}
	a.trees = append(a.trees, readLoose(rest, a.path, &a.diags)...)
}

func (a *argument) addTree(t *estate.Tree) {
	if a.trees = append(a.trees, t); isRootOnly(t) {
		a.diags.Add(diag.NothingToCompare, diag.Location{File: t.File},
			"with delivery: plugin a tree holds only its root Application; give the spec instead, or use --base")
	}
}

func isRootOnly(t *estate.Tree) bool { return t.Root != nil && t.Root.Source().Plugin != "" }

// treesBeside returns the trees of an old folder that holds the new specs themselves, which could only be found equal.
// It leaves out the trees of the folder's other specs, and returns nil if none remain.
func (in Input) treesBeside(path string, old, now *argument) *argument {
	if old.specs == nil || now.specs == nil || len(now.specs.loaded) == 0 || !isFolder(path) {
		return nil
	}
	declared := func(one spec.Spec) spec.DeclaredTree {
		d := spec.DeclaredTree{Declaration: spec.DeclarationOf(one.Head().Node()), Path: spec.TreePath(one)}
		d.File = paths.Real(d.File)
		return d
	}
	others := map[spec.DeclaredTree]bool{}
	for _, one := range old.specs.loaded {
		others[declared(one)] = true
	}
	if slices.ContainsFunc(now.specs.loaded, func(one spec.Spec) bool { return !others[declared(one)] }) {
		return nil
	}
	now.specs.addListed(everyWorkload)
	for _, one := range now.specs.loaded {
		delete(others, declared(one))
	}
	isOthers := map[string]bool{}
	for d := range others {
		isOthers[d.Path] = true
	}
	a := &argument{}
	var files []*file
	manifest.Walk([]string{path}, nil, document.MaxFileBytes, &a.diags, func(name string, text []byte) {
		files = append(files, newFiles(name, text)...)
	})
	parseAll(files, in.Progress)
	trees, _ := readTrees(files, &a.diags)
	for _, dir := range slices.Sorted(maps.Keys(trees)) {
		relative, _ := paths.Within(paths.Real(path), paths.Real(dir))
		if t := trees[dir]; !isOthers[t.Path] && !isOthers[relative] {
			a.addTree(t)
		}
	}
	if len(a.trees) == 0 {
		return nil
	}
	return a
}

// dropSpecOnly leaves out what only a spec holds, of the Clusters that the other side has as a tree or stream.
func dropSpecOnly(trees, others []*estate.Tree, diags *diag.List) {
	isRendered := map[string]bool{}
	for _, t := range others {
		isRendered[t.Owner()] = t.Spec == nil
	}
	for _, t := range trees {
		if isRendered[t.Owner()] && slices.ContainsFunc(t.Objects, isSpecOnly) {
			t.Objects = slices.DeleteFunc(t.Objects, isSpecOnly)
			diags.Add(diag.DoubtfulBase, t.Spec, "a tree holds no ROSA pools and no hybrid overlay, so changes to them are not shown; "+
				"compare two specs, or use --base")
		}
	}
}

func isSpecOnly(o *estate.Object) bool { return o.IsSpecOnly }
