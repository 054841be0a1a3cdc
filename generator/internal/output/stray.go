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
)

// syncedFolders returns the folders from which Argo CD applies every manifest, given the files of a bundle's tree.
func syncedFolders(b *bundle.Bundle, files []treeFile) map[string]bool {
	if b.RootOnly || b.Root() == nil {
		return nil
	}
	folders := map[string]bool{}
	for _, file := range files {
		folders[path.Dir(file.path)] = true
	}
	delete(folders, path.Join(b.Path, argocd.RootDir))
	delete(folders, path.Join(b.Path, installDir))
	return folders
}

// StrayFiles lists the files under root that Argo CD would sync along with a bundle's tree, and that writing the tree
// neither replaces nor removes. The names are relative to root, with slashes.
func StrayFiles(root string, b *bundle.Bundle) (stray []string) {
	onDisk := func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
	if _, err := os.Stat(onDisk(b.Path)); err != nil {
		return nil
	}
	files, isWanted := filesOf(b, nil), map[string]bool{}
	for _, file := range files {
		isWanted[file.path] = true
	}
	// The files of a spec that had this folder before are removed, or keep the tree from being written.
	owners := []string{b.Owner(), cmp.Or(ownerOfFile(onDisk(rootFile(b.Path))), b.Owner())}
	for _, folder := range slices.Sorted(maps.Keys(syncedFolders(b, files))) {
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

// noteIfStray is for a file in a tree that the tree neither has nor removes. owner is from its header.
func (c *Comparison) noteIfStray(name, owner string, in *tree, diags *diag.List) {
	if !in.watched[path.Dir(name)] || !argocd.Reads(name) {
		return
	}
	// Another spec's file has a rule of its own.
	if c.Stray = append(c.Stray, name); owner == "" {
		diags.Add(diag.StrayFile, c.locate(name), "this file was not generated, but Argo CD syncs it with %s, unchecked and "+
			"unprotected; delete it, or move it out of the tree and list it under resources", in.owner())
	}
}
