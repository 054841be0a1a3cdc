package argocd

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// suitTo keeps an Application's syncs off what the cluster writes into its objects.
func suitTo(objects []*bundle.Object, app *apis.Application) {
	var options []string
	if app.Spec.IgnoreDifferences = ignoreDifferences(objects); app.Spec.IgnoreDifferences != nil {
		options = append(options, RespectIgnoreDifferences)
	}
	// Ignoring what is injected would freeze its whole list, so objects that a commit did not change are left alone instead.
	if slices.ContainsFunc(objects, func(o *bundle.Object) bool { return o.Injected }) {
		options = append(options, ApplyOutOfSyncOnly)
	}
	// That migration applies the few fields as if they were the whole object, which removes the rest of the user's.
	if slices.ContainsFunc(objects, func(o *bundle.Object) bool { return o.Partial || o.MayGetPartial }) {
		options = append(options, NoApplyMigration)
	}
	app.Spec.SyncPolicy.SyncOptions = options
}

// FollowPatches suits the Applications to the VMs in which a patch changed what the cluster owns.
// An Application that is patched itself is left as its author has it.
func FollowPatches(b *bundle.Bundle) {
	changed := map[string]bool{}
	for _, o := range b.Objects {
		if o.PatchedBy != nil && o.ID().Is(kube.VirtualMachine) && !slices.Equal(o.ClusterOwned, kube.ClusterOwned(o.Body)) {
			changed[o.Child] = true
		}
	}
	for _, app := range b.Objects {
		if app.Role >= bundle.Resource || app.PatchedBy != nil || !changed[app.Child] {
			continue
		}
		synced := slices.DeleteFunc(slices.Clone(b.Objects), func(o *bundle.Object) bool { return o.Role != bundle.Resource || o.Child != app.Child })
		for _, o := range synced {
			if o.ID().Is(kube.VirtualMachine) {
				o.ClusterOwned = kube.ClusterOwned(o.Body)
			}
		}
		suitTo(synced, app.Body.(*apis.Application))
	}
}

// ignoreDifferences gives one entry a kind where all its objects drift alike, so that adding a disk leaves the Application alone.
func ignoreDifferences(objects []*bundle.Object) []apis.IgnoreDifference {
	first, differs := map[schema.GroupKind]*bundle.Object{}, map[schema.GroupKind]bool{}
	for _, o := range objects {
		kind := kube.KindOf(o.Body)
		first[kind] = cmp.Or(first[kind], o)
		differs[kind] = differs[kind] || !slices.Equal(first[kind].ClusterOwned, o.ClusterOwned)
	}
	var ignored []apis.IgnoreDifference
	for _, o := range objects {
		switch id := o.ID(); {
		case len(o.ClusterOwned) == 0:
		case differs[id.GroupKind]:
			ignored = append(ignored, apis.IgnoreDifference{Group: id.Group, Kind: id.Kind, Name: id.Name, JSONPointers: o.ClusterOwned})
		case first[id.GroupKind] == o:
			ignored = append(ignored, apis.IgnoreDifference{Group: id.Group, Kind: id.Kind, JSONPointers: o.ClusterOwned})
		}
	}
	return ignored
}
