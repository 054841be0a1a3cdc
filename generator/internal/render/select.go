package render

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

var selectedRoles = map[string]bundle.Role{
	argocd.SelectRoot:         bundle.RootApplication,
	argocd.SelectApplications: bundle.ChildApplication,
	argocd.SelectResources:    bundle.Resource,
	argocd.SelectInstall:      bundle.InstallSecret,
}

// Select returns the objects of a selection, or all of them for "". It reports an empty selection,
// which Argo CD would take as an order to prune.
func Select(bundles []*bundle.Bundle, selection string, diags *diag.List) []*bundle.Object {
	var selected []*bundle.Object
	// A Workload's root Application is printed once, though its Cluster delivers it too.
	printed := map[kube.ID]bool{}
	for _, b := range bundles {
		for _, o := range b.Objects {
			if !isSelected(o, selection) || printed[o.ID()] {
				continue
			}
			if o.Borrowed || o.Role == bundle.RootApplication {
				printed[o.ID()] = true
			}
			selected = append(selected, o)
		}
	}
	if len(selected) == 0 && len(bundles) > 0 && selection != "" {
		diags.Add(diag.Selection, bundles[0].Origin, "the selection %q gives no objects; %s", selection, instead(selection, bundles))
	}
	return selected
}

func isSelected(o *bundle.Object, selection string) bool {
	if role, ok := selectedRoles[selection]; ok {
		return o.Role == role
	}
	return selection == "" || o.Role == bundle.Resource && cmp.Or(o.Child, o.Layer.Name) == selection
}

func instead(selection string, bundles []*bundle.Bundle) string {
	var usable []string
	for _, b := range bundles {
		for _, o := range b.Objects {
			for name, role := range selectedRoles {
				if o.Role == role {
					usable = append(usable, name)
				}
			}
			if o.Role == bundle.Resource {
				usable = append(usable, cmp.Or(o.Child, o.Layer.Name))
			}
		}
	}
	slices.Sort(usable)
	usable = slices.Compact(usable)
	if nearest := diag.Nearest(selection, usable); nearest != "" {
		return "write " + nearest
	}
	if len(usable) == 0 {
		return "add something to the spec"
	}
	return "write one of " + strings.Join(usable[:min(len(usable), 12)], ", ")
}

// RequireSelection reports the specs whose unselected output an Application must not sync.
func RequireSelection(bundles []*bundle.Bundle, diags *diag.List) {
	for _, b := range bundles {
		if b.Root() != nil {
			diags.Add(diag.Selection, b.Origin, "under Argo CD a spec with gitops needs a selection, or every object would have two owners; "+
				"set the plugin parameter select, or the annotation virtwave.dev/select, to applications or resources")
		}
	}
}
