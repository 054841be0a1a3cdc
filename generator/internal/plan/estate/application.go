package estate

import (
	"path"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Source is what an Application reads, within the repository that the plan is about.
type Source struct {
	Path string
	// Plugin and its parameters are set if one renders it.
	Plugin, Spec, Target, Select string
}

// Source returns what the Application reads.
func (d *Delivery) Source() Source {
	written := d.Application.Spec.Source
	source := Source{Path: path.Clean(written.Path)}
	if written.Plugin != nil {
		source.Plugin = written.Plugin.Name
		for _, parameter := range written.Plugin.Parameters {
			switch parameter.Name {
			case argocd.SpecParameter:
				source.Spec = parameter.String
			case argocd.TargetParameter:
				source.Target = parameter.String
			case argocd.SelectParameter:
				source.Select = parameter.String
			}
		}
	}
	return source
}

// treePath returns the folder of the tree that a root Application's source belongs to.
func (s Source) treePath() string {
	if s.Plugin != "" {
		return spec.PluginTreePath(s.Path, s.Target)
	}
	return path.Dir(s.Path)
}

// folder returns the part of a tree that the source is, or with the plugin, stands for.
func (s Source) folder() string {
	switch name := path.Base(s.Path); {
	case s.Select != "":
		return argocd.FolderOf(s.Select)
	case name == argocd.ApplicationsDir:
		return name
	case path.Base(path.Dir(s.Path)) == argocd.ManifestDir:
		return path.Join(argocd.ManifestDir, name)
	case name == argocd.ManifestDir:
		return name
	}
	return ""
}

// RootFolder returns the part of its tree that a root Application says it syncs.
func (d *Delivery) RootFolder() string {
	if source := d.Source(); source.Select == argocd.SelectResources || source.Plugin == "" && path.Base(source.Path) == argocd.ManifestDir {
		return argocd.ManifestDir
	}
	return argocd.ApplicationsDir
}

// ReadsOwnFolder is false if a patch points the Application at something other than what was rendered for it.
func (o *Object) ReadsOwnFolder() bool {
	source := o.Source()
	switch {
	case o.Folder == "" || o.Tree.Form == Stream:
		return true
	case source.Plugin != "":
		return source.Plugin == argocd.PluginName && source.treePath() == o.Tree.Path && source.folder() == o.Folder
	}
	return source.Path == path.Join(o.Tree.Path, o.Folder)
}

// Server returns the cluster that the Application delivers to: its URL, or failing that its name in Argo CD.
func (d *Delivery) Server() string {
	switch to := d.Application.Spec.Destination; {
	case to.Server != "":
		return kube.CanonicalServer(to.Server)
	case to.Name != "" && to.Name != "in-cluster":
		return to.Name
	}
	return kube.InCluster
}

// Options returns the Application's sync options.
func (d *Delivery) Options() []string { return d.Application.Spec.SyncPolicy.SyncOptions }

// IsAppliedByHand reports whether the object is a root Application that no Cluster lists.
func (o *Object) IsAppliedByHand() bool { return o == o.Tree.Root && o.App == nil }

// Cascades reports whether the object is an Application whose deletion deletes what it delivered.
func (o *Object) Cascades() bool { return o.IsApplication() && argocd.Cascades(o.Application) }

// IsRecreatedOnEdit reports whether a sync deletes the object to apply an edit, by its own options or its Application's.
func (o *Object) IsRecreatedOnEdit() bool {
	return o.IsRecreated || o.App != nil && argocd.Recreates(o.App.Options())
}

// IsIgnored reports whether the object's Application leaves the field at the JSON pointer as the cluster has it.
func (o *Object) IsIgnored(pointer string) bool {
	if o.App == nil || !slices.Contains(o.App.Options(), argocd.RespectIgnoreDifferences) {
		return false
	}
	fits := func(pattern, value string) bool { return pattern == value || pattern == "*" }
	return slices.ContainsFunc(o.App.Application.Spec.IgnoreDifferences, func(entry apis.IgnoreDifference) bool {
		return fits(entry.Group, o.Group) && fits(entry.Kind, o.Kind) && (entry.Name == "" || entry.Name == o.Name) &&
			slices.ContainsFunc(entry.JSONPointers, func(start string) bool { return strings.HasPrefix(pointer+"/", start+"/") })
	})
}
