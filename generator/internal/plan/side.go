package plan

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Input is what a plan reads beside its paths.
type Input struct {
	// Repository is the folder that named files must lie in, or "" to find it.
	Repository string
	// AllowEmpty makes it no error for neither revision to hold a spec.
	AllowEmpty bool
	Stdin      io.Reader
	Progress   parallel.Progress
}

// side is OLD or NEW on its way to being a state.
type side struct {
	loader *spec.Loader
	specs  []spec.Spec
	// state is set at once for trees and manifests.
	state *state
	diags diag.List
}

// load adds the specs in paths. Finding none is for the caller to judge, since the other side may have some.
func (s *side) load(paths ...string) {
	for _, path := range paths {
		s.loader.Diags = &diag.List{}
		s.specs = append(s.specs, s.loader.Paths([]string{path})...)
		for _, d := range s.loader.Diags.Sorted() {
			if d.Rule != diag.NoSpec {
				s.diags.Add(d.Rule, d.Location, "%s", d.Message)
			}
		}
	}
}

// Paths plans the change from one spec, folder, tree or file of manifests to another.
func Paths(oldPath, newPath string, input Input, diags *diag.List) []Change {
	old, now := input.open(oldPath), input.open(newPath)
	old = cmp.Or(input.treesBeside(oldPath, old, now), old)
	if now.state != nil && now.state.isEmpty() && !now.diags.HasErrors() {
		diags.Add(diag.NoSpec, diag.Location{File: newPath}, "no spec or manifest is here; to plan the deletion of every spec, use --base")
	}
	if old.state != nil && old.state.isEmpty() && !old.diags.HasErrors() {
		diags.Add(diag.DoubtfulBase, diag.Location{File: oldPath}, "no spec or manifest is here, so everything counts as new; check the path")
	}
	return input.compare(old, now, func(text string) string { return text }, diags)
}

// open prefers specs, so that a repository stands for its specs and not for the trees beside them.
func (in Input) open(path string) *side {
	// A pipe, as the shell makes for <(command), can be read only once, and it takes two reads to learn what it holds.
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		if pipe, err := os.Open(path); err == nil {
			defer func() { _ = pipe.Close() }()
			in.Stdin, path = pipe, "-"
		}
	}
	var piped []byte
	if path == "-" {
		piped, _ = io.ReadAll(io.LimitReader(in.Stdin, document.MaxFileBytes+1)) // What is cut short fails to parse, or is past the limit.
	}
	s := &side{loader: platforms.NewLoader(spec.Loader{Root: in.Repository, Stdin: bytes.NewReader(piped)})}
	if s.load(path); len(s.specs) == 0 && !s.diags.HasErrors() {
		s.loader = nil
		s.state = fromManifests(readFiles(path, bytes.NewReader(piped), &s.diags), in.Progress, &s.diags)
	}
	return s
}

// treesBeside returns the trees of an old folder that holds the new specs themselves, which could only be found equal.
// It leaves out the trees of the folder's other specs, and returns nil if none remain.
func (in Input) treesBeside(path string, old, now *side) *side {
	declared := func(one spec.Spec) spec.Declaration {
		d := spec.DeclarationOf(one.Head().Node())
		folder, file := splitAtExisting(d.File)
		d.File = filepath.Join(folder, file)
		return d
	}
	inOld, isOthers := map[spec.Declaration]bool{}, map[string]bool{}
	for _, one := range old.specs {
		d := declared(one)
		inOld[d], isOthers[d.Owner] = true, true
	}
	for _, one := range now.specs {
		d := declared(one)
		if !inOld[d] {
			return nil
		}
		delete(isOthers, d.Owner)
	}
	if path == "-" || len(now.specs) == 0 {
		return nil
	}
	trees := &side{}
	files := slices.DeleteFunc(readFiles(path, nil, &trees.diags), func(f *manifestFile) bool {
		owner := output.Owner(f.text)
		return owner == "" || isOthers[owner]
	})
	if len(files) == 0 {
		return nil
	}
	trees.state = fromManifests(files, in.Progress, &trees.diags)
	return trees
}

// compare reports the findings of both sides. rename turns the old side's file names into those that the user knows.
func (in Input) compare(old, now *side, rename func(string) string, diags *diag.List) []Change {
	old.addWorkloads(now.state)
	now.addWorkloads(old.state)
	isReadable := !old.diags.HasErrors() && !slices.ContainsFunc(old.specs, func(s spec.Spec) bool { return s.Head().Unusable })
	hasSpecs, meetsManifests := old.state == nil, old.state != nil || now.state != nil
	shared := sharedNamesOf(old, now)
	old.build(shared, meetsManifests)
	mistaken := map[string]bool{}
	for _, d := range old.diags.Sorted() {
		d.File, d.Message = rename(d.File), rename(d.Message)
		switch {
		case d.Rule.Severity != diag.Error:
		case isReadable:
			mistaken[d.Path] = true
			diags.Add(diag.DoubtfulBase, d.Location, "the old spec is compared as far as it can be built, despite this: %s", d.Message)
		default:
			diags.Add(d.Rule, d.Location, "%s", d.Message)
			if hasSpecs && d.Rule != diag.UnreadableFile {
				diags.Add(diag.NothingToCompare, diag.Location{File: d.File},
					"the old side cannot be built, so no one can tell what would be deleted; compare with its rendered tree, or with an earlier revision")
			}
		}
	}
	now.build(shared, meetsManifests)
	if diags.Include(&now.diags); diags.HasErrors() {
		return nil
	}
	old.state.dropSpecOnly(now.state, diags)
	now.state.dropSpecOnly(old.state, diags)
	// A size or class that was refused never reached a disk, so correcting it neither grows nor alters one.
	return slices.DeleteFunc(compare(old.state, now.state, in.Progress), func(c Change) bool {
		return mistaken[c.Path] && (c.Effect == Manual || c.Effect == Rejected)
	})
}

// addWorkloads has a Cluster bring the Workloads that it delivers, whose VMs go when it drops them.
// Where the other side is rendered already, it brings only those whose objects are there.
func (s *side) addWorkloads(rendered *state) {
	isRendered := map[string]bool{}
	if rendered != nil {
		for _, o := range rendered.objects {
			isRendered[o.owner] = isRendered[o.owner] || o.application == nil
		}
	}
	for _, loaded := range s.specs {
		if cluster, ok := loaded.(*spec.Cluster); ok {
			for _, w := range cluster.Workloads {
				if rendered == nil || isRendered[spec.DeclarationOf(w.Node()).Owner] {
					s.specs = append(s.specs, w)
				}
			}
		}
	}
}

func (s *side) build(shared sharedNames, meetsManifests bool) {
	if s.state != nil {
		return
	}
	seen := map[spec.Spec]bool{}
	var specs []spec.Spec
	for _, loaded := range s.specs {
		if !seen[loaded] {
			seen[loaded], specs = true, append(specs, loaded)
		}
	}
	s.state = fromBundles(render.Specs(specs, render.Request{}, &s.diags), shared)
	s.loader, s.specs = nil, nil
	s.state.pack(meetsManifests)
}
