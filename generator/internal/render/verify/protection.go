package verify

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// checkProtection protects an object that a patch gave data to hold, and reports one that Argo CD could delete.
func checkProtection(o *bundle.Object, before Baseline, find kube.Finder, diags *diag.List) {
	if isSettled := before.heldData == nil && (!o.Protected || argocd.IsProtected(o)); isSettled || o.Borrowed {
		return
	}
	data := kube.DataOf(o.Body, find)
	if !o.Protected && !kube.IsDisposable(o.Body) && (o.Retains(data) || data.Any() && !before.heldData[o]) {
		argocd.Protect(o)
	}
	switch {
	case !o.Protected || argocd.IsProtected(o):
	case o.Partial && o.ID().Is(kube.Claim): // checkGrowths reports it.
	case !data.Explicit && (o.Handwritten || o.ID().Is(kube.VirtualMachine)):
		// Its author need not know that it is protected, and may have set other options, or made a snapshot a hook.
		argocd.Protect(o)
	default:
		diags.Add(diag.LostProtection, blame(o), "Argo CD could now delete %s, which holds data; keep %s in its %s, "+
			"add no hook or Force=true, or set retain: false", o.ID(), argocd.Protection, argocd.SyncOptions)
	}
}

// checkApplications reports a patch that has an Application delete and recreate what is protected.
func checkApplications(b *bundle.Bundle, diags *diag.List) {
	for _, o := range b.Objects {
		if o.PatchedBy == nil || o.Role != bundle.RootApplication && o.Role != bundle.ChildApplication {
			continue
		}
		app := kube.As[apis.Application](o.Body)
		if app == nil || !argocd.Recreates(app.Spec.SyncPolicy.SyncOptions) {
			continue
		}
		i := slices.IndexFunc(b.Objects, func(synced *bundle.Object) bool {
			return synced.Role == bundle.Resource && synced.Child == o.Child && synced.Protected
		})
		if i >= 0 {
			diags.Add(diag.LostProtection, o.PatchedBy, "with Force=true and Replace=true, %s deletes and recreates %s, "+
				"which holds data; remove both options", o.ID(), b.Objects[i].ID())
		}
	}
}
