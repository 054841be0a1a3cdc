// Package source reads the two sides of a plan: from specs, rendered trees, streams, plain manifests or a git revision.
package source

import (
	"io"
	"os"
	"path"
	"path/filepath"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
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

// Sides are what a plan compares.
type Sides struct {
	Before, After *estate.Estate
	// Retained returns what earlier commits removed from a tree and left on the cluster: under a DataVolume's identity
	// a disk, and under a claim's its last growth. It is nil where there is no history.
	Retained func(disks []Disk) (map[kube.ID]*estate.Object, error)
	// Close releases what Retained needs.
	Close func()
}

// Disk is a DataVolume or claim to look for, with the tree of the new side that has it.
type Disk struct {
	kube.ID
	Tree *estate.Tree
}

// buildNew renders the new side's specs, with the stray files that lie in their trees. rootOf returns the folder that
// a spec's tree would be written under, or "" to leave those files out.
func (s *specs) buildNew(rootOf func(spec.Spec) string, likeManifests bool) (trees []*estate.Tree) {
	for _, b := range s.render() {
		t, root := treeOf(b), rootOf(b.Origin.(spec.Spec))
		t.IsBrought = s.brought[t.Spec]
		if trees = append(trees, t); root != "" {
			for _, name := range output.StrayFiles(root, b) {
				addStrayFile(t, root, name)
			}
		}
	}
	pack(trees, likeManifests)
	return trees
}

func addStrayFile(t *estate.Tree, repository, name string) {
	f := &file{name: name}
	var err error
	if f.Text, err = document.ReadFile(filepath.Join(repository, name)); err != nil {
		f.diags.Add(document.RuleFor(err), diag.Location{File: name}, "%s", err)
	} else {
		f.parse()
	}
	for _, app := range t.Objects {
		if app.IsApplication() && app.Folder != "" && path.Join(t.Path, app.Folder) == path.Dir(name) {
			addStray(app, f)
			return
		}
	}
}

// reportOld passes on the errors of the old specs. They fail the plan only if isKnown is false, and nothing
// says what the cluster has. rename turns file names into those that the user knows.
func reportOld(found *diag.List, isKnown bool, rename func(string) string, diags *diag.List) {
	for _, d := range found.Sorted() {
		d.File, d.Message = rename(d.File), rename(d.Message)
		switch {
		case d.Rule.Severity != diag.Error:
		case isKnown:
			diags.Add(diag.DoubtfulBase, d.Location, "the old spec is compared as far as it can be built, despite this: %s", d.Message)
		default:
			diags.Add(d.Rule, d.Location, "%s", d.Message)
			if d.Rule != diag.UnreadableFile {
				diags.Add(diag.NothingToCompare, diag.Location{File: d.File}, "the old side cannot be built, so no one can tell "+
					"what would be deleted; compare with its rendered tree, or with an earlier revision")
			}
		}
	}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
