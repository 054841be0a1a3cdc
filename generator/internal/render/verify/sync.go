package verify

import (
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// The checks here are on syncs that would fail, hang or leave an edit out, though the cluster takes every object.

func checkSync(b *bundle.Bundle, o *bundle.Object, diags *diag.List) {
	switch kind := kube.KindOf(o.Body); {
	case kind == kube.VirtualMachine:
		checkInference(b, o, diags)
	case kind == kube.Application && o.IsWritten():
		checkIgnoredLists(b, o, diags)
	}
}

// checkInference reports a matcher with inferFromVolume that no Application of the spec's ignores.
func checkInference(b *bundle.Bundle, o *bundle.Object, diags *diag.List) {
	for _, pointer := range kube.ClusterOwned(o.Body) {
		field, at := strings.TrimPrefix(pointer, "/spec/"), whoWrote(authorsOf(o), "inferFromVolume")
		if entry, isNode := o.Origin.(*document.Node); isNode && entry.At(field, "inferFromVolume").Present() {
			at = entry.At(field, "inferFromVolume")
		}
		if b.Root() == nil || !slices.Contains(o.ClusterOwned, pointer) {
			diags.Add(diag.InferredMatcher, at, "KubeVirt puts a name in place of inferFromVolume, and then refuses every apply of this VM; "+
				"write the %s's name, or have its Application ignore %s, as those from gitops do", field, pointer)
		}
	}
}

// ignoringApplication has the fields of an Application that only people write.
type ignoringApplication struct {
	Spec struct {
		SyncPolicy        apis.SyncPolicy `json:"syncPolicy"`
		IgnoreDifferences []struct {
			apis.IgnoreDifference
			JQPathExpressions []string `json:"jqPathExpressions"`
		} `json:"ignoreDifferences"`
	} `json:"spec"`
}

// entersList matches an index in a JSON pointer, and an index, slice or iteration in jq.
var entersList = lazy.Regexp(`^/spec(/.*)?/\d+(/|$)|\[[-\d:\s]*\]`)

// checkIgnoredLists is for custom resources, whose lists a merge can only replace whole.
func checkIgnoredLists(b *bundle.Bundle, o *bundle.Object, diags *diag.List) {
	app := kube.As[ignoringApplication](o.Body)
	if app == nil || !slices.Contains(app.Spec.SyncPolicy.SyncOptions, argocd.RespectIgnoreDifferences) {
		return
	}
	for _, ignored := range app.Spec.IgnoreDifferences {
		paths := slices.Concat(ignored.JSONPointers, ignored.JQPathExpressions)
		// A boot image in a list must be ignored all the same, and plan knows what that costs.
		paths = slices.DeleteFunc(paths, func(path string) bool {
			return slices.ContainsFunc(b.Objects, func(set *bundle.Object) bool { return slices.Contains(set.ClusterOwned, path) })
		})
		if i := slices.IndexFunc(paths, entersList().MatchString); i >= 0 && !kube.IsBuiltIn(ignored.Group) {
			diags.Add(diag.FrozenList, whoWrote(authorsOf(o), "ignoreDifferences"),
				"with %s, ignoring %s keeps every edit to that list from a %s that has the field; remove the entry, or that option",
				argocd.RespectIgnoreDifferences, paths[i], ignored.Kind)
		}
	}
}

// Hooks reports a PostSync hook that waits for a stopped VM, which only virtwave's health check calls healthy.
func Hooks(b *bundle.Bundle, diags *diag.List) {
	for _, hook := range b.Objects {
		if !hook.IsWritten() || !hook.HasOption(argocd.Hook, "PostSync") {
			continue
		}
		i := slices.IndexFunc(b.Objects, func(o *bundle.Object) bool { return (o.Child == hook.Child || b.Root() == nil) && staysStopped(o) })
		if i >= 0 {
			diags.Add(diag.WaveHang, whoWrote(authorsOf(hook), "annotations"), "this hook waits for %s to be healthy, "+
				"which a stopped VM never is without virtwave's health checks; make it a Sync hook, or install those and silence this", b.Objects[i].ID())
		}
	}
}

func staysStopped(o *bundle.Object) bool {
	if !o.ID().Is(kube.VirtualMachine) {
		return false
	}
	wanted := kube.ValueOf(kube.As[kubevirtv1.VirtualMachine](o.Body)).Spec
	return kube.WaitsForStart(kube.ValueOf(wanted.RunStrategy)) || !kube.IsOn(wanted.Running)
}
