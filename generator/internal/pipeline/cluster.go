package pipeline

import (
	"virtwave.dev/virtwave/generator/internal/argocd"
	"virtwave.dev/virtwave/generator/internal/bundle"
	"virtwave.dev/virtwave/generator/internal/extras"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (r *run) renderCluster(c *spec.Cluster, b *bundle.Bundle) {
	valid.Subdomain(c.Diags, c.At("metadata", "name"), c.Metadata.Name)
	b.Patches = extras.NewPatches(c.Diags).ForSpec(c.Spec.Patches)
	buildInstall(c, b)
	finish(c, b, argocd.Delivery{}, r.Select == argocd.SelectInstall)
	finishInstall(c, b)
}
