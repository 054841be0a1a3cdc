package plan

import (
	"maps"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// With formerly and retired, a VM is deleted and made again as the same machine: under another name, or later.

// succeeded describes what a guest may not survive between two such versions of its VM.
// They are different objects, or none on any cluster, so nothing else compares them.
func (c *comparison) succeeded(old, now *estate.Object, path string) []Change {
	was, is := old.Fields(), now.Fields()
	changes := c.editedFormerly(old, now, was, is)
	if changes == nil {
		changes = c.lostUUID(old, now, fieldAt(was, uuidField), fieldAt(is, uuidField), path)
	}
	changes = slices.Concat(changes, c.explainHazards(old, now, c.hardwareHazards(old, now)), c.detachedDisks(old, now),
		c.uncopiedDisks(old, now), c.interruptedCopy(old, now, path))
	// The rules by field look for the old version there.
	matched := *now
	matched.Counterpart = old
	verdicts := c.judge(old, &matched, diff(nil, essentials(old.GroupKind, was), essentials(old.GroupKind, is)))
	verdicts = slices.DeleteFunc(verdicts, func(v verdict) bool { return v.effect < Manual })
	return append(changes, c.explain(now, verdicts, true)...)
}

// lostUUID describes a VM with disks that would come back as a new machine. was and is are the UUIDs, or nil.
func (c *comparison) lostUUID(old, now *estate.Object, was, is any, path string) []Change {
	const harm = "so the guest takes itself for a new machine, and reruns first boot"
	switch {
	case len(attachments(c.before, old)) == 0, was != nil && was == is:
	case was != nil:
		return []Change{change(old.ID, Manual, path, "it comes back without its UUID, %s; write firmware.uuid: %v", harm, was)}
	case old.IsRetired():
	// One that is written for the first time is taken to be the cluster's.
	case is == nil || now.Built == nil || !now.Origin().At("firmware").Has("uuid"):
		return []Change{change(old.ID, Manual, path, "its UUID was given by the cluster and goes with it, %s; "+
			"set firmware.uuid to what this prints", harm).run(printUUID(old.ID))}
	}
	return nil
}

// uncopiedDisks describes the disks that are swapped as if KubeVirt would copy them.
func (c *comparison) uncopiedDisks(old, now *estate.Object) (changes []Change) {
	if !copiesDisks(now) {
		return nil
	}
	had, has := slotsOf(estate.As[kubevirtv1.VirtualMachine](old).Spec), slotsOf(estate.As[kubevirtv1.VirtualMachine](now).Spec)
	for _, name := range slices.Sorted(maps.Keys(has)) {
		if result := migrationOutcome(had[name], has[name], false); result == notCopied {
			changes = append(changes, change(now.ID, result.effect, c.blame(old, now, name).among(swapCauses...), "%s", result.note))
		}
	}
	return changes
}

// newMACs warns of the addresses that kubemacpool gave the old VM, and gives the next one anew.
func newMACs(now *estate.Object) string {
	cards := kube.ValueOf(estate.As[kubevirtv1.VirtualMachine](now).Spec.Template).Spec.Domain.Devices.Interfaces
	if slices.ContainsFunc(cards, func(card kubevirtv1.Interface) bool { return card.MacAddress == "" }) {
		return ", but a NIC without mac gets another address"
	}
	return ""
}
