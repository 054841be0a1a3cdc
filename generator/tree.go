package generator

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/paths"
)

// TreeReport says how the trees on disk differed from their specs. Paths are relative to the root, with slashes.
type TreeReport struct {
	// Trees are the folders of the specs' trees.
	Trees []string
	// Created, Updated, Removed and Unchanged are files.
	Created, Updated, Removed, Unchanged []string
	// Orphaned are generated trees that no spec renders any more. They are never removed.
	Orphaned []string
	// Stray are files that were not generated, in the folders that Argo CD syncs. They are never removed.
	Stray []string
}

// WriteTrees writes each spec's tree at root/<gitops.path>. It replaces and removes only files that the spec generated.
func WriteTrees(root string, paths []string, options Options) (TreeReport, Diagnostics) {
	var diags diag.List
	comparison, report := options.compareTrees(root, paths, &diags)
	if !diags.HasErrors() {
		reportWrite(comparison.Write(options.Progress), root, &diags)
	}
	return report, export(&diags)
}

// CheckTrees reports what WriteTrees would change, and changes nothing.
func CheckTrees(root string, paths []string, options Options) (TreeReport, Diagnostics) {
	var diags diag.List
	_, report := options.compareTrees(root, paths, &diags)
	return report, export(&diags)
}

func (o Options) compareTrees(root string, given []string, diags *diag.List) (*output.Comparison, TreeReport) {
	bundles := render.Specs(o.loader(diags).Paths(given), render.Request{}, diags)
	if diags.HasErrors() {
		return nil, TreeReport{}
	}
	declared := sync.OnceValue(func() []spec.DeclaredTree { return spec.Declared(append(foldersOf(given), root)) })
	report := TreeReport{Orphaned: output.ReportOrphans(root, bundles, declared, diags)}
	for _, b := range bundles {
		report.Trees = append(report.Trees, b.Path)
	}
	// The last use of the bundles, so that they can be collected while it runs.
	comparison := output.Compare(root, bundles, declared, o.Progress, diags)
	// Where every spec is rendered, two with one path are an error already.
	if !slices.ContainsFunc(given, func(path string) bool { return paths.Real(path) == paths.Real(root) }) {
		comparison.ReportReplaced(declared, diags)
	}
	report.Unchanged, report.Stray = comparison.Unchanged, comparison.Stray
	lists := map[output.Action]*[]string{output.Create: &report.Created, output.Update: &report.Updated, output.Remove: &report.Removed}
	for _, change := range comparison.Changes {
		*lists[change.Action] = append(*lists[change.Action], change.Path)
	}
	return comparison, report
}

func foldersOf(given []string) []string {
	var folders []string
	for _, path := range given {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			path = filepath.Dir(path)
		}
		folders = append(folders, path)
	}
	return folders
}
