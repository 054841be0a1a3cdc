package output

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// StrayFiles lists the files under root that Argo CD would sync along with a bundle's tree, and that writing the tree
// neither replaces nor removes. The names are relative to root, with slashes.
func StrayFiles(root string, b *bundle.Bundle) (stray []string) {
	if b.RootOnly || b.Root() == nil {
		return nil
	}
	onDisk := func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
	isWanted, folders := map[string]bool{}, map[string]bool{}
	for _, file := range filesOf(b, nil) {
		isWanted[file.path], folders[path.Dir(file.path)] = true, true
	}
	delete(folders, path.Join(b.Path, argocd.RootDir))
	delete(folders, path.Join(b.Path, installDir))
	// The files of a spec that had this folder before are removed, or keep the tree from being written.
	owners := []string{b.Owner(), cmp.Or(ownerOfFile(onDisk(rootFile(b.Path))), b.Owner())}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		entries, _ := os.ReadDir(onDisk(folder)) // Compare reports a folder that cannot be read.
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			if !isWanted[name] && !entry.IsDir() && argocd.Reads(name) && !slices.Contains(owners, ownerOfFile(onDisk(name))) {
				stray = append(stray, name)
			}
		}
	}
	return stray
}

// ReportStrays warns of the stray files of each tree, unless its spec silences that, and returns them.
func ReportStrays(root string, bundles []*bundle.Bundle, diags *diag.List) (reported []string) {
	for _, b := range bundles {
		if s, isSpec := b.Origin.(spec.Spec); isSpec && slices.Contains(s.Shared().Silence, diag.StrayFile.ID) {
			continue
		}
		for _, name := range StrayFiles(root, b) {
			at := diag.Location{File: filepath.Join(root, filepath.FromSlash(name))}
			// Compare reports another spec's file.
			if reported = append(reported, name); ownerOfFile(at.File) == "" {
				diags.Add(diag.StrayFile, at, "this file was not generated, but Argo CD syncs it with %s, unchecked and "+
					"unprotected; delete it, or move it out of the tree and list it under resources", b.Owner())
			}
		}
	}
	return reported
}
