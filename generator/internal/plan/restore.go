package plan

import (
	"fmt"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// restored describes a VirtualMachineRestore of the new side, which acts each time that it is created.
// how says why it is, and leads up to what it does.
func (c *comparison) restored(o *estate.Object, path, how string) (changes []Change) {
	fields := o.Fields()
	name, _ := fieldAt(fields, "spec.target.name").(string)
	id := o.Sibling(kube.VirtualMachine, name)
	old, now := c.before.Find(id), c.after.Find(id)
	what := fmt.Sprintf("%s %s to the snapshot %v", how, id, fieldAt(fields, "spec.virtualMachineSnapshotName"))
	one := func(effect Effect, more string) []Change {
		return []Change{change(o.ID, effect, path, "%s%s", what, more)}
	}
	switch {
	case fieldAt(fields, "spec.volumeRestorePolicy") == "InPlace":
	case old != nil && len(ownedDisks(old)) > 0:
		return one(DataLoss, " on new claims, and deletes the disks that the VM owns; Argo CD then has those made anew, "+
			"without their data, so write volumeRestorePolicy: InPlace")
	case now != nil:
		return one(Manual, " on new claims, and Argo CD then puts the old ones back, so the VM boots unrestored; "+
			"write volumeRestorePolicy: InPlace")
	default:
		return one(Manual, "; if that VM exists, its disks are replaced, and virtwave cannot see it")
	}
	line := change(o.ID, DataLoss, path, "%s, which deletes its claims first and replaces all that was written since; "+
		"remove it from git once it is done, as making it again restores again", what)
	if old != nil && !c.before.VM(old).IsHalted || now != nil && !c.after.VM(now).IsHalted {
		line = line.then(". It needs the VM stopped, and fails or stops it otherwise, so first commit runStrategy: Halted")
	}
	disks := attachments(c.after, now)
	if slices.ContainsFunc(disks, func(use estate.Use) bool { return isGrowth(c.after.Find(use.To.Underlying())) }) {
		line = line.then(". The claims come back at the snapshot's size, so remove growTo until it is done")
	}
	for _, use := range disks {
		if use.To.Is(kube.Claim) && fieldAt(fields, "spec.volumeOwnershipPolicy") != "None" {
			changes = append(changes, change(use.To, Manual, path, "the restore makes %s its owner, which would take it along if deleted; "+
				"write volumeOwnershipPolicy: None, or release it afterwards", id).run(oc.Release(use.To)))
		}
	}
	return append(changes, line)
}

const restoresAgain = "a sync makes it anew, and so again restores"
