package render

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/placement"
	"virtwave.dev/virtwave/generator/internal/render/verify"
	"virtwave.dev/virtwave/generator/internal/render/workload"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (r *run) renderWorkload(w *spec.Workload, b *bundle.Bundle) {
	if tenants := r.tenantsOf(w); tenants != nil {
		tenants.AddNICs(w)
	}
	if w.Cluster != nil {
		r.diags.Include(w.Cluster.Diags)
	}
	valid.Label(w.Diags, w.At("metadata", "name"), w.Metadata.Name)
	groups := r.neededGroups(w)
	// Checks and builders run side by side, so neither may change the spec. A Quantity's Cmp and String write to it: call them on a copy.
	var ofBuild diag.List
	parallel.Do(func() {
		workload.Check(w, groups)
		placement.Check(w, w.Cluster)
		workload.Claim(w, r.claims)
	}, func() { workload.Build(w, groups, b, &ofBuild) })
	w.Diags.Include(&ofBuild)
	// An entry that could not be read is missing from the bundle too.
	isPartial := len(groups) < len(w.Spec.VMs) || w.Diags.HasErrors() && slices.ContainsFunc(groups, func(g *spec.VMGroup) bool { return g.Machines == nil })
	finish(w, spec.HomeOf(w), b, argocd.Delivery{Namespace: w.Spec.Namespace, GroupWave: workload.VMLayer.Wave}, isPartial)
	workload.CheckPatchedRenames(b, w.Diags)
	verify.Waves(b, workload.VMLayer.Wave, w.Diags)
	if home := spec.HomeOf(w); home == nil || home.Unusable || !home.Spec.SetsUpArgoCD() {
		verify.Hooks(b, w.Diags)
	}
}

// neededGroups keeps the plugin from building a whole fleet once for each of its VMs.
func (r *run) neededGroups(w *spec.Workload) []*spec.VMGroup {
	if g := w.Spec.GitOps; g != nil && g.Layout == spec.LayoutPerVM {
		if i := slices.IndexFunc(w.Groups, func(group *spec.VMGroup) bool { return group.Name == r.Select }); i >= 0 {
			return w.Groups[i : i+1]
		}
	}
	return w.Groups
}
