package plan

import (
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

const uuidField = domain + "firmware.uuid"

func printUUID(vm kube.ID) string {
	return oc.Command([]string{"oc", "get", kube.CommandName(vm.GroupKind)}, vm, "-o", "jsonpath={."+uuidField+"}")
}

// editedState covers what a VM keeps outside its disks and its manifest: keys, its UUID, and claims that it owns.
// was and is are the fields of the two versions.
func (c *comparison) editedState(old, now *estate.Object, was, is untyped.Map) (changes []Change) {
	isEdited := differAt(was, is, domain+"firmware", devices+"tpm", "spec.preference", "metadata.labels")
	if !isEdited && old.IsProtected() == now.IsProtected() {
		return nil
	}
	add := func(effect Effect, message string, causes ...string) *Change {
		changes = append(changes, change(now.ID, effect, c.blame(old, now, "").among(causes...), "%s", message))
		return &changes[len(changes)-1]
	}
	had, has := c.before.DataOf(old), c.after.DataOf(now)
	switch losesState := had.TPM && !has.TPM || had.EFI && !has.EFI; {
	case losesState && !differAt(was, is, domain+"firmware", devices+"tpm", "spec.preference"):
		// KubeVirt keeps a copy of the preference for each VM.
		add(Manual, "its preference no longer shows the TPM or EFI state that it keeps, and nothing else would protect that; "+
			"first set firmware.persistent", "preference")
	case losesState:
		add(DataLoss, "its TPM or EFI state is no longer persistent, so the next start loses any disk keys in it, and from "+
			"KubeVirt 1.7 deletes them; undo that, or first turn off encryption in the guest",
			"firmware.persistent", "firmware.tpm", "firmware.boot", "devices.tpm", "preference", "os", "firmware")
	}
	switch {
	case old.IsPlain():
	// An apply removes the whole of a field that leaves the manifest, with whatever the cluster put into it.
	case fieldAt(was, uuidField) != nil && fieldAt(is, uuidField) == nil,
		fieldAt(was, domain+"firmware") != nil && fieldAt(is, domain+"firmware") == nil:
		add(Manual, "the apply drops its UUID, so at its next restart the guest takes itself for a new machine; "+
			"to keep it, set firmware.uuid to what this prints", "adopted", "firmware.uuid", "firmware").Command = printUUID(now.ID)
	case (has.TPM || has.EFI) && fieldAt(was, uuidField) != nil && differAt(was, is, uuidField):
		add(Manual, "its TPM and EFI state may not follow it to a new UUID; undo that, or have its recovery keys at hand", "firmware.uuid")
	}
	if kube.IsMigrated(old.Body()) && !kube.IsMigrated(now.Body()) && len(had.Disks) > len(has.Disks) {
		add(Manual, "only the labels of its migration show that it owns its claims and takes them along if deleted; "+
			"keep the labels, or first remove each claim's ownerReferences", "vmMetadata.labels", "labels")
	}
	return changes
}
