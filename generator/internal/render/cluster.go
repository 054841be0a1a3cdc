package render

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/backup"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/render/handwritten"
	"virtwave.dev/virtwave/generator/internal/render/installer"
	"virtwave.dev/virtwave/generator/internal/render/placement"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (r *run) renderCluster(c *spec.Cluster, b *bundle.Bundle) {
	valid.Subdomain(c.Diags, c.At("metadata", "name"), c.Metadata.Name)
	if c.Spec.IsUnmanaged() {
		r.renderUnmanaged(c, b)
		return
	}
	installOnly := r.Select == argocd.SelectInstall
	cluster.CheckBasics(c)
	if !installOnly {
		cluster.CheckAdditions(c)
		cluster.Build(c, r.listedWorkloads(c), b)
	}
	b.Patches = append(b.Patches, handwritten.ClusterPatches(c)...)
	buildInstall(c, b)
	finish(c, c, b, argocd.Delivery{}, installOnly)
	cluster.CheckDeviceClasses(c, b)
	backup.VerifyApplication(c, b, r.claims)
	finishInstall(c, b)
	checkBorrowedNames(b, c.Diags)
}

// renderUnmanaged gives a Cluster without Workloads no tree at all, since an Application must have something to sync.
func (r *run) renderUnmanaged(c *spec.Cluster, b *bundle.Bundle) {
	cluster.CheckDescription(c)
	installer.CheckDescription(c)
	cluster.Deliver(c, r.listedWorkloads(c), b)
	b.Patches = handwritten.ClusterPatches(c)
	if len(b.Objects) > 0 {
		finish(c, c, b, argocd.Delivery{}, false)
		checkBorrowedNames(b, c.Diags)
		return
	}
	for _, patch := range b.Patches {
		c.Diags.Add(diag.PatchNoMatch, patch.Origin, "with managed: false and no workloads, nothing is rendered; remove the patch")
	}
}

// listedWorkloads renders the Workloads that a Cluster lists, and returns those that it can deliver.
func (r *run) listedWorkloads(c *spec.Cluster) []cluster.Listed {
	var listed []cluster.Listed
	seen := map[*spec.Workload]bool{}
	for _, w := range c.Workloads {
		rendered := r.render(w)
		if rendered == nil || seen[w] {
			continue
		}
		seen[w] = true
		if w.Cluster == nil {
			placement.Check(w, c)
		}
		switch at := c.Spec.At("workloads"); {
		case w.Cluster != nil && w.Cluster.Metadata.Name != c.Metadata.Name:
			c.Diags.Add(diag.SpecReference, at, "Workload %s (%s) is for the Cluster %s; list it there, or change its cluster", w.Metadata.Name, w.Location(), w.Cluster.Metadata.Name)
		case rendered.Root() == nil:
			c.Diags.Add(diag.InvalidGitOps, at, "%s (%s) has no gitops, so there is no Application to deliver; give it gitops, or a cluster that has", w.Title(), w.Location())
		default:
			listed = append(listed, cluster.Listed{Workload: w, Bundle: rendered})
		}
	}
	return listed
}

// checkBorrowedNames finds what checkDuplicates cannot, since a listed Workload need not be part of the run.
func checkBorrowedNames(b *bundle.Bundle, diags *diag.List) {
	taken := map[kube.ID]*bundle.Object{}
	for _, o := range slices.Backward(b.Objects) {
		if other := taken[o.ID()]; other != nil && other.Borrowed {
			diags.Add(diag.DuplicateObject, other.Origin, "%s is also rendered from %s; give the Workload another name or gitops.name", o.ID(), o.Origin.Location())
		}
		taken[o.ID()] = o
	}
}
