package oracle

import (
	"fmt"
	"slices"
)

// A VM may be deleted without anyone's consent if it is renamed while halted, or retired.

func (o object) uuid() string { return o.Spec.Template.Spec.Domain.Firmware.UUID }

func (o object) isHalted() bool { return o.Spec.RunStrategy == "Halted" }

// successor is the new VM that has the UUID of one which leaves git.
func (tr *trial) successor(old object) (next object, ok bool) {
	if _, stays := tr.goal.objects[old.id]; stays {
		return object{}, false
	}
	for _, vm := range tr.goal.ofKind(kindVM) {
		_, existed := tr.start.objects[vm.id]
		if !existed && vm.id.site == old.id.site && vm.id.namespace == old.id.namespace && vm.uuid() == old.uuid() {
			return vm, true
		}
	}
	return object{}, false
}

// isRenamed reports whether a VM comes back under another name, with its UUID and all its disks.
func (tr *trial) isRenamed(old object) bool {
	next, ok := tr.successor(old)
	return ok && !slices.ContainsFunc(old.disks(), func(disk string) bool { return !next.uses(disk) })
}

// isRetired reports whether a VM leaves git and its entry says retired. Only the specs show that.
func (tr *trial) isRetired(i id) bool {
	was, existed := tr.before.findVM(i, func(v vm) bool { return v.name == i.name })
	_, retired := tr.after.findVM(i, func(v vm) bool {
		return v.retired && (v.name == was.name || v.firstName() == was.firstName())
	})
	_, stays := tr.goal.objects[i]
	return i.kind == kindVM && existed && retired && !stays
}

// keepsDisksInGit reports whether the new trees make every disk of a VM that the old ones made.
func (tr *trial) keepsDisksInGit(old object) bool {
	return !slices.ContainsFunc(old.disks(), func(name string) bool {
		disk := id{old.id.site, kindClaim, old.id.namespace, name}
		return tr.start.makes(disk) && !tr.goal.makes(disk)
	})
}

// judgeRenames wants delete for a VM that is renamed and halted on one side, and outage for any other.
func (tr *trial) judgeRenames(changes []change) (faults []string) {
	for _, c := range changes {
		old, existed := tr.start.objects[tr.subjectOf(c)]
		if !existed || c.Kind != kindVM {
			continue
		}
		next, comesBack := tr.successor(old)
		isHalted := comesBack && (old.isHalted() || next.isHalted())
		switch {
		case c.Effect == "delete" && !isHalted:
			faults = append(faults, fmt.Sprintf("played down: %s is not renamed while halted: delete: %s", old.id, c.Message))
		case c.Effect == "delete" && !tr.isRenamed(old) && !tr.blocksOnDisksLeft(changes, old, next):
			faults = append(faults, fmt.Sprintf("played down: %s comes back without a disk: delete: %s", old.id, c.Message))
		case c.Effect == "outage" && isHalted && tr.isRenamed(old) && !tr.isRetired(old.id):
			faults = append(faults, fmt.Sprintf("false alarm: %s is renamed while halted: outage: %s", old.id, c.Message))
		}
	}
	return faults
}

// blocksOnDisksLeft reports whether each disk that a renamed VM gives up fails the plan, in its own line or the VM's.
func (tr *trial) blocksOnDisksLeft(changes []change, old, next object) bool {
	return !slices.ContainsFunc(old.disks(), func(name string) bool {
		disk := id{old.id.site, kindClaim, old.id.namespace, name}
		return !next.uses(name) && !slices.ContainsFunc(changes, func(c change) bool {
			return c.blocks() && slices.Contains([]id{disk, disk.as(kindDataVolume), old.id, next.id}, tr.subjectOf(c))
		})
	})
}

// judgeAccepted is for a commit that adds no accept line, so that only a retirement is accepted.
func (tr *trial) judgeAccepted(changes []change) (faults []string) {
	for _, c := range changes {
		if i := tr.subjectOf(c); c.Accepted != tr.isRetirement(c) {
			faults = append(faults, fmt.Sprintf("accepted should be %t: %s: %s: %s", !c.Accepted, i, c.Effect, c.Message))
		}
	}
	return faults
}

func (tr *trial) isRetirement(c change) bool {
	return c.Effect == "outage" && tr.isRetired(tr.subjectOf(c))
}

// judgePassing lists what is lost although the plan exits 0.
func (tr *trial) judgePassing(changes []change) (faults []string) {
	if slices.ContainsFunc(changes, change.blocks) {
		return nil
	}
	for i, l := range tr.losses {
		old := tr.start.objects[i]
		if i.kind != kindVM || !tr.isRenamed(old) && (!tr.isRetired(i) || !tr.keepsDisksInGit(old)) {
			faults = append(faults, fmt.Sprintf("nothing blocks: %s: with %s it is %s", i, l.order, l.story))
		}
	}
	return faults
}
