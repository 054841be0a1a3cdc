package manifest

import (
	"os"
	"path/filepath"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/internal/paths"
)

// KustomizationNames are the names that kustomize looks for in a folder.
var KustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// AddPatches notes the real paths of a kustomization's patches, which look like objects but are only fragments of one.
// A kustomization that cannot be read is kustomize's to report.
func AddPatches(kustomization string, patches map[string]bool) {
	text, _ := document.ReadFile(kustomization)
	documents, _ := document.Parse(text, &document.Origin{}, &diag.List{})
	for _, root := range documents {
		for _, field := range []string{"patches", "patchesStrategicMerge", "patchesJson6902"} {
			for _, entry := range root.At(field).Children {
				if entry.Kind == document.Mapping {
					entry = entry.At("path")
				}
				patches[paths.Real(filepath.Join(filepath.Dir(kustomization), entry.Text))] = true
			}
		}
	}
}

// Fragments returns those of the files that another tool completes: the patches of a kustomization in or above
// any of their folders, and the templates of a Helm chart.
func Fragments(files []string) map[string]bool {
	fragments, isTemplates, patches := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, file := range files {
		for dir := filepath.Dir(paths.Real(file)); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, isRead := isTemplates[dir]; !isRead {
				_, err := os.Stat(filepath.Join(dir, "..", "Chart.yaml"))
				isTemplates[dir] = err == nil && filepath.Base(dir) == "templates"
				for _, name := range KustomizationNames {
					AddPatches(filepath.Join(dir, name), patches)
				}
			}
			fragments[file] = fragments[file] || isTemplates[dir]
		}
	}
	for _, file := range files {
		fragments[file] = file != document.Stdin && (fragments[file] || patches[paths.Real(file)])
	}
	return fragments
}
