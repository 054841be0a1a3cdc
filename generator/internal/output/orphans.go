package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// ReportOrphans reports the generated trees under root whose spec is gone or now renders elsewhere, and returns their paths.
// It deletes none, since each stands for running VMs. declared gives every spec there is, and is called only if needed.
func ReportOrphans(root string, bundles []*bundle.Bundle, declared func() []spec.DeclaredTree, diags *diag.List) []string {
	rendered, current := map[string]string{}, map[string]bool{}
	for _, b := range bundles {
		rendered[b.Owner()], current[b.Path] = b.Path, true
	}
	var orphans []string
	_ = filepath.WalkDir(root+string(filepath.Separator), func(found string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(root, found)
		if err != nil || !entry.IsDir() || relative == "." {
			return nil //nolint:nilerr // A folder that cannot be read is none of virtwave's.
		}
		tree := filepath.ToSlash(filepath.Dir(relative))
		if strings.HasPrefix(entry.Name(), ".") || current[tree] && slices.Contains(treeDirs, entry.Name()) {
			return filepath.SkipDir
		}
		if !slices.Contains(treeDirs, entry.Name()) {
			return nil
		}
		owner := firstOwner(found)
		at := diag.Location{File: filepath.Dir(found)}
		isOwner := func(d spec.DeclaredTree) bool { return d.Owner == owner }
		switch {
		case owner == "":
			return nil
		case slices.Contains(orphans, tree) ||
			slices.ContainsFunc(declared(), func(d spec.DeclaredTree) bool { return isOwner(d) && d.Path == tree }):
		case slices.ContainsFunc(declared(), func(d spec.DeclaredTree) bool { return isOwner(d) && d.Target != "" }):
			diags.Add(diag.OrphanedTree, at, "no target of %s renders here, but Argo CD may still sync this tree; restore the target, "+
				"or delete the generated files once their root Application is gone or reads elsewhere", owner)
			orphans = append(orphans, tree)
		case rendered[owner] != "":
			diags.Add(diag.OrphanedTree, at, "%s now renders to %s; once its root Application is applied again, delete this tree", owner, rendered[owner])
			orphans = append(orphans, tree)
		case !slices.ContainsFunc(declared(), isOwner):
			diags.Add(diag.OrphanedTree, at, "the spec of this tree, %s, is gone, but Argo CD still syncs it; restore the spec, or delete the tree and its root Application", owner)
			orphans = append(orphans, tree)
		}
		return filepath.SkipDir
	})
	return orphans
}

// firstOwner looks no deeper than a tree's files lie, so that a user's own folder named manifest may hold trees.
func firstOwner(dir string) string {
	for _, pattern := range []string{"*.yaml", "*/*.yaml"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, name := range names {
			if owner := ownerOfFile(filepath.Join(dir, name)); owner != "" {
				return owner
			}
		}
	}
	return ""
}
