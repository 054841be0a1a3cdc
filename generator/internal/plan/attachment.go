package plan

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// A guest holds its disks until it stops, whatever the manifest says meanwhile.

// keepsRunning reports whether an old VM's guest may run both before and after the sync.
func (c *comparison) keepsRunning(vm *estate.Object) bool {
	return !c.before.VM(vm).IsHalted && !c.isDeleted(vm) && (vm.Counterpart == nil || !c.after.VM(vm.Counterpart).IsHalted)
}

func attachments(side *estate.Estate, vm *estate.Object) []estate.Use {
	return slices.DeleteFunc(slices.Clone(side.References(vm)), func(use estate.Use) bool { return !use.Attaches() })
}

func hasDisk(uses []estate.Use, disk kube.ID) bool {
	return slices.ContainsFunc(uses, func(use estate.Use) bool { return use.To.Underlying() == disk.Underlying() })
}

// attachedDisks describes the disks that a VM of the new side gains, or starts on, while another guest has them.
func (c *comparison) attachedDisks(vm *estate.Object) (changes []Change) {
	had, starts := attachments(c.before, vm.Counterpart), c.before.VM(vm.Counterpart).IsHalted && !c.after.VM(vm).IsHalted
	for _, use := range attachments(c.after, vm) {
		var causes []string
		switch {
		case !hasDisk(had, use.To):
			causes = swapCauses
		case starts:
			causes = []string{"runStrategy"}
		default:
			continue
		}
		if other := c.otherWriter(use); other != nil {
			path := c.blame(cmp.Or(vm.Counterpart, vm), vm, use.Volume).among(causes...)
			changes = append(changes, change(vm.ID, Manual, path, "it gets %s, which %s has too, and two guests corrupt a disk; "+
				"first commit that VM with runStrategy: Halted, or give this one a copy", use.To, other.ID))
		}
	}
	return changes
}

// otherWriter returns a VM that may be running on the disk when it is attached in this way, or nil.
// An old VM that leaves its spec has a line of its own, which is enough unless it is retired or renamed.
func (c *comparison) otherWriter(use estate.Use) *estate.Object {
	conflicts := func(other *estate.Use) bool { return other.Attaches() && other.Conflicts(use.Reference) }
	for _, old := range c.before.Users(use.To) {
		switch now := old.By.Counterpart; {
		case !conflicts(old), now == use.By:
		case now != nil && c.keepsRunning(old.By):
			return old.By
		case now == nil && !c.before.VM(old.By).IsHalted && !c.after.VM(use.By).IsHalted:
			if next := cmp.Or(old.By.Renamed, c.after.Retirement(old.By)); next != nil && next != use.By {
				return old.By
			}
		}
	}
	for _, now := range c.remainingUses(use.To) {
		// Where a spec has both VMs, `check` reports them.
		isUnchecked := now.By.StrayFile != "" || use.By.StrayFile != "" || now.By.Tree.IsNeighbour
		if conflicts(now) && now.By != use.By && isUnchecked && !c.after.VM(now.By).IsHalted {
			return now.By
		}
	}
	return nil
}

// nextUserOfDisks returns a VM of the new side that gains one of an old VM's disks, or nil.
func (c *comparison) nextUserOfDisks(vm *estate.Object) *estate.Object {
	for _, had := range attachments(c.before, vm) {
		for _, use := range c.after.Users(had.To) {
			if use.Attaches() && use.Conflicts(had.Reference) && !hasDisk(attachments(c.before, use.By.Counterpart), had.To) {
				return use.By
			}
		}
	}
	return nil
}

// detachedDisks describes the disks that a VM lets go of and that no spec rendered, so that no other line names them.
func (c *comparison) detachedDisks(old, now *estate.Object) (changes []Change) {
	for _, had := range attachments(c.before, old) {
		if had.ReadOnly || c.before.Suppliers(had.To) != nil || cmp.Or(c.after.FirstVMUsing(had.To), c.after.RetiredUse(had.To)) != nil {
			continue
		}
		path := c.blame(old, now, had.Volume).among("$disk.claim", "$disk.dataVolume", "$disk")
		left := change(had.To, Orphan, path, "%s no longer attaches it, and from its next restart runs without the data on it; ", old.ID)
		if _, isLive := c.liveDisksOf(now)[had.Volume]; isLive {
			left = change(had.To, Orphan, path, "%s no longer attaches it; ", old.ID)
		}
		if had.To.Is(kube.Claim) && kube.IsMigrated(old.Body()) {
			changes = append(changes, left.then("the VM still owns it and would take it along, so release it").run(oc.Release(had.To)))
		} else {
			changes = append(changes, left.then("to keep using it, write "+attachAs(had.To)))
		}
	}
	return changes
}

// copiedDisk describes a new clone that CDI would not start: of a larger disk, or of one that a guest is running on.
func (c *comparison) copiedDisk(d disk) []Change {
	for _, source := range c.after.References(d.holder) {
		if source.CopiedTo != d.ID || !source.To.IsDisk() {
			continue
		}
		if size, least := d.claim().size, c.reachedSize(source.To); !size.IsZero() && size.Cmp(least) < 0 {
			return []Change{change(d.ID, Rejected, c.blameDisk(d, d).among("$disk.size"),
				"it is smaller than its source %s, so CDI would never fill it; give it %s or more", source.To, &least)}
		}
		for _, use := range slices.Concat(c.before.Users(source.To), c.after.Users(source.To)) {
			isRunning := use.By.Tree.IsOld && c.keepsRunning(use.By) || use.By.Tree.IsNeighbour && !c.after.VM(use.By).IsHalted
			if use.Attaches() && !use.ReadOnly && isRunning {
				return []Change{change(d.ID, Manual, c.blameDisk(d, d).among("$disk.image", "image"),
					"it is a copy of %s, which starts only once %s has stopped; commit that VM with runStrategy: Halted, "+
						"and start it again when the copy shows Succeeded", source.To, use.By.ID)}
			}
		}
	}
	return nil
}
