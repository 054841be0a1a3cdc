package plan

import (
	"cmp"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// claimRules cover what editedDisk does not.
var claimRules = []fieldRule{rule("spec.volumeAttributesClassName", applies), assigned(rule("spec", immutable))}

var movesData = outcome{Manual, "that says where or how safely data is kept, and virtwave cannot tell what becomes of the data there now"}

// storageOutcome is for a field that kube.Kind.Storage lists. Only more of the same is known to be harmless.
func storageOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	was, is := kube.Quantity(d.was), kube.Quantity(d.is)
	added, _ := d.is.(untyped.Map)
	isNewItem := d.was == nil && added["name"] == d.field[len(d.field)-1]
	if was != nil && is != nil && is.Cmp(*was) >= 0 || isNewItem || keepsEveryItem(d) {
		return applies
	}
	return movesData
}

// aroundStorageOutcome is for a field that holds one of those.
func aroundStorageOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	if d.was == nil || keepsEveryItem(d) {
		return applies
	}
	return movesData
}

func keepsEveryItem(d difference) bool {
	had, wasList := d.was.([]any)
	has, _ := d.is.([]any)
	return wasList && !slices.ContainsFunc(had, func(item any) bool {
		return !slices.ContainsFunc(has, func(other any) bool { return reflect.DeepEqual(item, other) })
	})
}

func reclaimOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	if d.is == nil || d.is == string(corev1.PersistentVolumeReclaimRetain) {
		return applies
	}
	return outcome{Manual, "its data is then erased as soon as it has no claim, which may be at once"}
}

// scaleOutcome takes fewer replicas, as of a pool of VMs, for the deletion of part of the object.
func scaleOutcome(c *comparison, o *estate.Object, d difference) outcome {
	was, is := kube.Quantity(cmp.Or(d.was, 1)), kube.Quantity(cmp.Or(d.is, 1))
	switch deletion := kube.Lookup(o.GroupKind).Deletion; {
	case was == nil || is == nil || is.Cmp(*was) >= 0:
	case deletion == kube.LosesData || c.after.DataOf(o).InReplicas:
		return outcome{DataLoss, "the replicas that go are deleted, with their data"}
	case deletion == kube.StopsWorkloads:
		return outcome{Outage, "the replicas that go are stopped"}
	}
	return applies
}
