package spec

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/internal/paths"
)

// Declaration is a spec's Kind/name and the file that it stands in.
type Declaration struct{ Owner, File string }

// DeclarationOf describes a spec's document, valid or not.
func DeclarationOf(root *document.Node) Declaration {
	return Declaration{root.At("kind").Text + "/" + root.At("metadata", "name").Text, root.Origin().Name}
}

// Declarations lists the specs under a folder without loading them.
func Declarations(dir string) []Declaration {
	var found []Declaration
	for _, root := range (&Loader{Diags: &diag.List{}}).search(dir) {
		found = append(found, DeclarationOf(root))
	}
	return found
}

// Listers returns the files under a folder whose Clusters list one of the files, which are given as real paths.
func Listers(dir string, files []string) (listers []string) {
	l := Loader{Diags: &diag.List{}}
	for _, root := range l.search(dir) {
		isWanted := func(reference *document.Node) bool {
			name, err := confine(reference.Origin(), reference.Text)
			return err == nil && slices.Contains(files, paths.Real(name))
		}
		if !isAbstract(root) && slices.ContainsFunc(l.familyOf(root).merged.At("spec", "workloads").Children, isWanted) {
			listers = append(listers, root.Origin().Name)
		}
	}
	return listers
}

// DeclaredTree is a spec with the folder of its tree.
type DeclaredTree struct {
	Declaration
	Target, Path string
}

// Declared lists every spec under the folders and in the repositories around them, valid or not.
func Declared(dirs []string) (declared []DeclaredTree) {
	l, searched := Loader{Diags: &diag.List{}}, map[string]bool{}
	for _, dir := range dirs {
		dir = paths.Real(dir)
		if dir = cmp.Or(paths.GitRoot(dir), dir); searched[dir] {
			continue
		}
		searched[dir] = true
		for _, root := range l.search(dir) {
			if isAbstract(root) {
				continue
			}
			f := l.familyOf(root)
			for _, target := range f.names() {
				declared = append(declared, DeclaredTree{DeclarationOf(root), target, l.declaredPath(f, target)})
			}
		}
	}
	return declared
}

// declaredPath is TreePath for a spec that may not load.
func (l *Loader) declaredPath(f *family, target string) string {
	merged := f.documentOf(target, l.Diags)
	folder := treePath(merged.At("spec", "gitops", "path").Text, treeName(merged.At("metadata", "name").Text, target))
	delivery := merged.At("spec", "gitops", "delivery")
	if reference := f.clusterOf(target); target != "" && !delivery.Present() && reference.Kind == document.String {
		if cluster := l.referenced(reference, KindCluster, l.Diags); cluster != nil {
			delivery = l.familyOf(cluster).merged.At("spec", "gitops", "delivery")
		}
	}
	if delivery.Text == DeliveryPlugin {
		return PluginTreePath(folder, target)
	}
	return folder
}

func isAbstract(root *document.Node) bool { return root.At("spec", "abstract").Plain() == true }
