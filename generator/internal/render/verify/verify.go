// Package verify checks finished objects. Builders are trusted to give a sound form; what people wrote by hand or patched is not.
package verify

import (
	"encoding/base64"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// Baseline is what held before patches were applied.
type Baseline struct {
	dangling map[link]bool
	existed  map[kube.ID]*bundle.Object
	heldData map[*bundle.Object]bool
	unfit    map[*bundle.Object][]admission.Finding
}

// BeforePatches records what is not the patches' doing, such as the references that already point outside the bundle.
func BeforePatches(b *bundle.Bundle, on admission.Cluster) Baseline {
	if len(b.Patches) == 0 {
		return Baseline{}
	}
	before := Baseline{dangling: map[link]bool{}, heldData: map[*bundle.Object]bool{}, unfit: map[*bundle.Object][]admission.Finding{}}
	on.Find = b.Finder()
	parallel.Do(func() {
		before.existed = index(b.Objects)
		for _, broken := range danglingLinks(b.Objects, before.existed) {
			before.dangling[broken] = true
		}
	}, func() {
		for _, o := range b.Objects {
			if kube.DataOf(o.Body, on.Find).Any() {
				before.heldData[o] = true
			}
			if findings := fitOfBuilt(o, on); findings != nil {
				before.unfit[o] = findings
			}
		}
	})
	return before
}

// Bundle checks the objects once they are patched, and protects those that a patch gave data to hold.
// specIsSound is false if the spec's own errors are still in them, and isWhole if some were not built.
func Bundle(b *bundle.Bundle, on admission.Cluster, before Baseline, specIsSound, isWhole bool, diags *diag.List) {
	typesAreRight := true
	// One mistake in a patch is reported for one object, not for each of a fleet.
	type cause struct {
		author diag.Locator
		kind   string
	}
	on.Find = b.Finder()
	reported, j := map[cause]bool{}, newJudge(on, before.unfit, diags)
	isClean := j.screen(b.Objects)
	for i, o := range b.Objects {
		why := cause{blame(o), kube.KindOf(o.Body).Kind}
		if reported[why] {
			continue
		}
		found := diags.Len()
		checkSize(o, diags)
		switch {
		case isClean[i]:
		case !o.IsWritten():
			j.built(o)
		case !j.written(o, specIsSound || o.Handwritten):
			typesAreRight = false
		}
		checkSync(b, o, diags)
		checkProtection(o, before, on.Find, diags)
		if diags.Len() > found && diags.HasErrors() {
			reported[why] = true
		}
	}
	diags.Include(j.ofEntries)
	if len(b.Patches) > 0 && typesAreRight && isWhole {
		checkReferences(b, before, diags)
		checkPatchedDisks(b, diags)
	}
	checkApplications(b, diags)
	checkGrowths(b, specIsSound, diags)
	checkRetired(b, on.Find, diags)
}

const maxAnnotationBytes = 256 << 10

func checkSize(o *bundle.Object, diags *diag.List) {
	size := 0
	for key, value := range o.Body.GetAnnotations() {
		size += len(key) + len(value)
	}
	if size > maxAnnotationBytes {
		diags.Add(diag.LimitExceeded, blame(o), "the annotations of %s are over Kubernetes' limit of 256 KiB; shorten them", o.ID())
	}
	if kube.KindOf(o.Body) != kube.Secret {
		return
	}
	secret := kube.As[corev1.Secret](o.Body)
	if secret == nil {
		return
	}
	size = 0
	for _, value := range secret.Data {
		size += len(value)
	}
	for _, value := range secret.StringData {
		size += len(value)
	}
	if size > corev1.MaxSecretSize {
		diags.Add(diag.LimitExceeded, blame(o), "this is over the 1 MiB that a Secret can hold; have the guest download large files")
	} else if base64.StdEncoding.EncodedLen(size) > maxAnnotationBytes-(2<<10) && !o.HasOption(argocd.SyncOptions, argocd.ServerSideApply) {
		diags.Add(diag.TooLargeToApply, blame(o), "client-side apply cannot store its copy of a Secret this large; "+
			"have the guest download large files, or patch ServerSideApply=true into the Secret's %s", argocd.SyncOptions)
	}
}
