package argocd

import (
	"encoding/json"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// The annotations that steer a sync.
const (
	SyncWave          = "argocd.argoproj.io/sync-wave"
	SyncOptions       = "argocd.argoproj.io/sync-options"
	CompareOptions    = "argocd.argoproj.io/compare-options"
	Hook              = "argocd.argoproj.io/hook"
	ignoreHealthCheck = "argocd.argoproj.io/ignore-healthcheck"
)

// IgnoreExtraneous is the compare option that goes with protection.
const IgnoreExtraneous = "IgnoreExtraneous"

// ManagedByLabel on a Namespace has the GitOps operator make the named Argo CD its admin.
const ManagedByLabel = "argocd.argoproj.io/managed-by"

// Protect protects an object that came to hold data after it was delivered, as by a patch.
func Protect(o *bundle.Object) {
	o.Protected = true
	annotate(o)
}

func annotate(o *bundle.Object) {
	if o.Protected || o.NeededToPrune {
		addOption(o, SyncOptions, noPrune)
		// Without it, what stays behind keeps its Application OutOfSync, and that holds up the next wave.
		addOption(o, CompareOptions, IgnoreExtraneous)
	}
	if o.Protected || o.OutlivesApplication {
		addOption(o, SyncOptions, noDelete)
	}
	if o.AwaitsCRD {
		addOption(o, SyncOptions, "SkipDryRunOnMissingResource=true")
	}
	if o.Partial {
		addOption(o, SyncOptions, ServerSideApply)
		claimLastApplied(o)
	}
	if o.Unawaited {
		o.Annotate(ignoreHealthCheck, "true")
	}
}

// claimLastApplied keeps a partial object from erasing the rest. After a server-side apply, kubectl's code, which Argo CD runs,
// takes over every field of whoever else owns this annotation, and then removes those that the manifest lacks.
func claimLastApplied(o *bundle.Object) {
	kind := o.Body.GetObjectKind().GroupVersionKind()
	// Two strings always encode.
	identity, _ := json.Marshal(metav1.TypeMeta{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind})
	o.Annotate(corev1.LastAppliedConfigAnnotation, string(identity))
}

func addOption(o *bundle.Object, key, option string) {
	switch listed := o.Body.GetAnnotations()[key]; {
	case listed == "":
		o.Annotate(key, option)
	case !o.HasOption(key, option):
		o.Annotate(key, listed+","+option)
	}
}

// IsAwaited reports whether a wave waits for the object to be healthy.
func IsAwaited(o *bundle.Object) bool { return o.Body.GetAnnotations()[ignoreHealthCheck] != "true" }

func hasWave(o *bundle.Object) bool { return o.Body.GetAnnotations()[SyncWave] != "" }

// needWaves reports whether the objects of one Application must be told apart by wave.
func needWaves(objects []*bundle.Object) bool {
	return slices.ContainsFunc(objects, func(o *bundle.Object) bool { return o.Wave != objects[0].Wave || hasWave(o) })
}

func annotateWaves(objects []*bundle.Object) {
	for _, o := range objects {
		if hasWave(o) {
			continue
		}
		if o.Borrowed {
			o.Body = ownCopy(o.Body)
		}
		o.Annotate(SyncWave, strconv.Itoa(o.Wave))
	}
}

// ownCopy lets a borrowed root Application, patched or not, be annotated without changing its own spec's tree.
func ownCopy(body kube.Body) kube.Body {
	if patched, ok := body.(*unstructured.Unstructured); ok {
		return patched.DeepCopy()
	}
	app := *body.(*apis.Application)
	app.ObjectMeta = *app.DeepCopy()
	return &app
}
