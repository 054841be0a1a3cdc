package plan

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// These edits leave an object's data as it is, but change what can delete or overwrite it.

var (
	annotationsField = []string{"metadata", "annotations"}
	annotationCauses = []string{"vmMetadata.annotations", "annotations"}
)

func (c *comparison) editedProtection(old, now *estate.Object) []Change {
	if old.IsProtected() == now.IsProtected() {
		return nil
	}
	message := "it is protected from now on, and will outlive its removal from the spec"
	if old.IsProtected() {
		message = "it is no longer protected, so removing it from the spec will delete it and any data that it holds"
	}
	causes := slices.Concat([]string{"$disk.retain"}, annotationCauses,
		[]string{"disk.retain", "disk.owned", "disks", "firmware.persistent", "preference"})
	if now.Tree.IsCluster() {
		causes = nil
	}
	return []Change{change(now.ID, Update, c.blame(old, now, "").forField(annotationsField, causes), "%s", message)}
}

// gainedReplace describes a VM or disk that syncs overwrite from now on.
func (c *comparison) gainedReplace(old, now *estate.Object) []Change {
	if old.IsReplaced || !now.IsReplaced || now.IsRecreated || !now.IsDisk() && !now.Is(kube.VirtualMachine) {
		return nil
	}
	return []Change{change(now.ID, Manual, c.blame(old, now, "").forField(annotationsField, annotationCauses),
		"with Replace=true, a sync drops or fails on what the cluster gave it, such as a UUID, a MAC address or a volume; remove that option")}
}

// gainedOwner describes an object with data or a guest that Kubernetes' garbage collector may delete from now on.
func (c *comparison) gainedOwner(old, now *estate.Object) []Change {
	// An export shows the owners that the cluster has added.
	if now.IsPlain() {
		return nil
	}
	for _, owner := range now.Owners {
		isKnown := slices.ContainsFunc(old.Owners, func(had metav1.OwnerReference) bool { return had.UID == owner.UID })
		if !isKnown && (old.Is(kube.VirtualMachine) || c.losesData(old)) {
			return []Change{change(now.ID, Manual, c.blame(old, now, "").forField([]string{"metadata", "ownerReferences"}, nil),
				"it is deleted with its new owner %s/%s, protected or not, and at once if none has that uid; remove the ownerReferences",
				owner.Kind, owner.Name)}
		}
	}
	return nil
}
