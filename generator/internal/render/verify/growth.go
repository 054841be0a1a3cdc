package verify

import (
	"cmp"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// checkGrowths reports a claim from growTo that, as patched, could do more than grow a disk, or asks for less than the disk is made with.
// Unless specIsSound, the spec's own sizes may have been reported.
func checkGrowths(b *bundle.Bundle, specIsSound bool, diags *diag.List) {
	growths := map[kube.ID]*bundle.Object{}
	for _, o := range b.Objects {
		switch {
		case !o.Partial || !o.ID().Is(kube.Claim):
		case argocd.HandlingOf(o.Body).IsGrowth:
			growths[o.ID()] = o
		default:
			diags.Add(diag.InvalidGrowth, blame(o), "after this patch, growTo could create, replace or delete the claim %s instead of growing it; "+
				"give the patch's target a name that leaves it out", o.ID().Name)
		}
	}
	if len(growths) == 0 || !specIsSound {
		return
	}
	for _, maker := range b.Objects {
		for _, disk := range kube.DisksMadeBy(maker.Body) {
			growth := growths[disk.Claim]
			if growth == nil || growth == maker {
				continue
			}
			if asked, least := kube.DisksMadeBy(growth.Body)[0].Size, kube.GrownSize(*disk.Spec, disk.Size); asked.Cmp(least) < 0 {
				diags.Add(diag.InvalidGrowth, cmp.Or(growth.PatchedBy, growth.Origin), "a claim cannot shrink, and this asks for %s "+
					"where %s may make one of %s; write more, or remove growTo", &asked, maker.ID(), &least)
			}
		}
	}
}
