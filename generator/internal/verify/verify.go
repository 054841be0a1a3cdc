// Package verify checks finished objects. Builders are trusted; what people wrote by hand or patched is not.
package verify

import (
	"encoding/base64"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/argocd"
	"virtwave.dev/virtwave/generator/internal/bundle"
	"virtwave.dev/virtwave/generator/internal/diag"
)

// Baseline is what held before patches were applied.
type Baseline struct {
	dangling map[link]bool
	existed  map[bundle.ID]*bundle.Object
	heldData map[*bundle.Object]bool
}

// BeforePatches records the references that already point outside the bundle, which are not the patches' doing.
func BeforePatches(b *bundle.Bundle) Baseline {
	if len(b.Patches) == 0 {
		return Baseline{}
	}
	before := Baseline{dangling: map[link]bool{}, existed: index(b.Objects), heldData: map[*bundle.Object]bool{}}
	for _, broken := range danglingLinks(b.Objects) {
		before.dangling[broken] = true
	}
	for _, o := range b.Objects {
		before.heldData[o] = bundle.HoldsData(o)
	}
	return before
}

// Bundle checks the objects once they are patched. specIsSound is false if the spec's own errors are still in them.
func Bundle(b *bundle.Bundle, before Baseline, specIsSound bool, diags *diag.List) {
	typesAreRight := true
	for _, o := range b.Objects {
		checkSize(o, diags)
		if (o.Handwritten || o.PatchedBy != nil) && !Object(o, specIsSound || o.Handwritten, diags) {
			typesAreRight = false
		}
		needsProtection := o.Protected || !before.heldData[o] && bundle.HoldsData(o) && o.Body.GetAnnotations()[bundle.RetainAnnotation] != "false"
		if needsProtection && (o.PatchedBy != nil || o.Protected) && !argocd.IsProtected(o) {
			diags.Add(diag.LostProtection, blame(o), "Argo CD could now delete %s, which holds data; keep Prune=false,Delete=false, and no Force=true, in its %s, or set retain: false",
				o.ID(), argocd.SyncOptions)
		}
	}
	if len(b.Patches) > 0 && typesAreRight {
		checkReferences(b, before, diags)
	}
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
	if o.ID().Kind != "Secret" {
		return
	}
	secret := bundle.As[corev1.Secret](o)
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
	} else if base64.StdEncoding.EncodedLen(size) > maxAnnotationBytes-(2<<10) && !o.HasOption(argocd.SyncOptions, "ServerSideApply=true") {
		diags.Add(diag.TooLargeToApply, blame(o), "client-side apply cannot store its copy of a Secret this large; "+
			"have the guest download large files, or patch ServerSideApply=true into the Secret's %s", argocd.SyncOptions)
	}
}

// Waves reports handwritten waves that would keep a sync from ever finishing. vmWave is the wave that VMs are in.
func Waves(b *bundle.Bundle, vmWave int, sharesApplication func(x, y *bundle.Object) bool, diags *diag.List) {
	var vms []*bundle.Object
	for _, o := range b.Objects {
		if o.ID().Kind == "VirtualMachine" {
			vms = append(vms, o)
		}
	}
	for _, o := range b.Objects {
		wave, err := strconv.Atoi(o.Body.GetAnnotations()[argocd.SyncWave])
		if err != nil || o.Role != bundle.Resource || wave == vmWave || wave < vmWave && !o.Unawaited {
			continue
		}
		for _, vm := range vms {
			if vm == o || !sharesApplication(o, vm) {
				continue
			}
			if wave > vmWave {
				diags.Add(diag.WaveHang, blame(o), "wave %d comes after VMs, so one stopped VM would hold it up for ever; write %d or less", wave, vmWave)
			} else {
				diags.Add(diag.WaveHang, blame(o), "a %s may wait for its VM, which would wait for it in wave %d; remove its sync-wave", o.ID().Kind, wave)
			}
			break
		}
	}
}
