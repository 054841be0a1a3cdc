package oracle

import (
	"fmt"
	"slices"
)

// dayTwoEdits has each edit to a VM twice, or the many ways to grow a disk would crowd them out.
var dayTwoEdits = slices.Concat(vmEdits, growthEdits(), vmEdits)

var vmEdits = []edit{
	{"rename a running VM with formerly", renameFormerly(false, false)},
	{"rename a halted VM", renameFormerly(true, true)},
	{"rename and halt a VM", renameFormerly(false, true)},
	{"rename and start a VM", renameFormerly(true, false)},
	{"rename a VM again", editVM(func(d *dice, v *vm) bool {
		v.name = d.otherName(*v)
		return v.formerly != ""
	})},
	{"rename a VM back", editVM(func(_ *dice, v *vm) bool {
		v.name, v.formerly = v.firstName(), ""
		return true
	})},
	{"drop formerly", editVM(func(_ *dice, v *vm) bool { v.formerly = ""; return true })},
	{"retire a VM", editVM(func(_ *dice, v *vm) bool { v.retired = true; return true })},
	{"bring a VM back", editVM(func(_ *dice, v *vm) bool { v.retired = false; return true })},
	{"halt a VM", editVM(func(_ *dice, v *vm) bool { v.halted = true; return true })},
	{"start a VM", editVM(func(_ *dice, v *vm) bool { v.halted = false; return true })},
}

// editVM changes one VM of the Workload. The change reports whether it applies.
func editVM(change func(*dice, *vm) bool) func(*dice, *estate, *workload) string {
	return func(d *dice, _ *estate, w *workload) string {
		v := pick(d, w.vms)
		was := v.name
		if !change(d, v) {
			return ""
		}
		return was + when(v.name != was, " to "+v.name)
	}
}

func renameFormerly(haltedBefore, haltedAfter bool) func(*dice, *estate, *workload) string {
	return editVM(func(d *dice, v *vm) bool {
		applies := v.formerly == "" && v.halted == haltedBefore
		v.formerly, v.name, v.halted = v.name, d.otherName(*v), haltedAfter
		return applies
	})
}

// diskKind tells apart the disks for which growTo renders differently, or beside different objects.
type diskKind string

const (
	rootDisk       diskKind = "a root disk"
	dataDisk       diskKind = "a data disk"
	ownedDisk      diskKind = "an owned disk"
	deliveredClaim diskKind = "a claim under resources"
	othersClaim    diskKind = "someone else's claim"
)

// growable is a disk of a VM, with its growTo.
type growable struct {
	kind   diskKind
	name   string
	growTo *int
}

func (w workload) growable(v *vm) (all []growable) {
	for i, d := range v.disks {
		kind := dataDisk
		if d.owned {
			kind = ownedDisk
		} else if i == 0 {
			kind = rootDisk
		}
		all = append(all, growable{kind, v.dataVolume(d), &v.disks[i].growTo})
	}
	if w.delivers(v.claim) {
		return append(all, growable{deliveredClaim, v.claim, &v.claimGrowTo})
	}
	if v.claim != "" {
		return append(all, growable{othersClaim, v.claim, &v.claimGrowTo})
	}
	return all
}

func growthEdits() (all []edit) {
	for _, kind := range []diskKind{rootDisk, dataDisk, ownedDisk, deliveredClaim, othersClaim} {
		all = append(all,
			editGrowTo("add", kind, func(from, to int) bool { return from == 0 }),
			editGrowTo("raise", kind, func(from, to int) bool { return 0 < from && from < to }),
			editGrowTo("lower", kind, func(from, to int) bool { return 0 < to && to < from }),
			editGrowTo("drop", kind, func(from, to int) bool { return to == 0 }))
	}
	return all
}

// editGrowTo gives a disk of one kind a random growTo, or none, if that step fits the verb.
func editGrowTo(verb string, kind diskKind, fits func(from, to int) bool) edit {
	return edit{fmt.Sprintf("%s growTo on %s", verb, kind), func(d *dice, _ *estate, w *workload) string {
		disk, to := pick(d, w.growable(pick(d, w.vms))), *pick(d, append([]int{0}, grownSizes...))
		from := *disk.growTo
		if disk.kind != kind || !fits(from, to) {
			return ""
		}
		*disk.growTo = to
		return fmt.Sprintf("%s from %d to %d", disk.name, from, to)
	}}
}
