package argocd

import (
	"path"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The folders of a tree.
const (
	RootDir         = "app-of-apps"
	ApplicationsDir = "applications"
	ManifestDir     = "manifest"
)

// The selections that are not a child's name.
const (
	SelectRoot         = "root"
	SelectApplications = "applications"
	SelectResources    = "resources"
	SelectInstall      = "install"
)

// Selections lists them.
var Selections = []string{SelectRoot, SelectApplications, SelectResources, SelectInstall}

// PluginName is what an Application calls virtwave's config management plugin.
const PluginName = "virtwave"

// The plugin's parameters: the spec's file, its target, and the part of its tree to render.
const (
	SpecParameter   = "spec"
	TargetParameter = "target"
	SelectParameter = "select"
)

// FolderOf returns the folder of a tree that holds a selection, or the objects of the child with that name.
func FolderOf(selection string) string {
	switch selection {
	case SelectApplications:
		return ApplicationsDir
	case SelectResources:
		return ManifestDir
	}
	return path.Join(ManifestDir, selection)
}

// RootFolder returns the folder of a tree that its root Application syncs.
func RootFolder(layout string) string {
	if layout == spec.LayoutSingle {
		return ManifestDir
	}
	return ApplicationsDir
}

// Reads reports whether a file in an Application's folder has a say in what it syncs.
func Reads(name string) bool { return document.HasDataExtension(name) || IsOpaque(name) }

// IsOpaque reports whether a file makes Argo CD run kustomize, Helm or Jsonnet, whose output only they can tell.
func IsOpaque(name string) bool {
	base := path.Base(name)
	return slices.Contains(manifest.KustomizationNames, base) || base == "Chart.yaml" || path.Ext(base) == ".jsonnet"
}
