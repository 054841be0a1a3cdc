package oracle

import (
	"fmt"
	"slices"
)

// judgeGrowth holds rejected to the claims that a sync would shrink, and finds a disk that growTo has cost.
func (tr *trial) judgeGrowth(changes []change) (faults []string) {
	shrunk, lowered, rejected := tr.shrunkClaims(), tr.loweredWhileRetired(), map[id]bool{}
	for _, c := range changes {
		if c.Effect != "rejected" {
			continue
		}
		i := tr.subjectOf(c)
		if rejected[i] = true; shrunk[i] == "" && !slices.Contains(lowered, i) && tr.stays(i) {
			faults = append(faults, fmt.Sprintf("false alarm: %s: rejected: %s", i, c.Message))
		}
	}
	for i, app := range shrunk {
		if !rejected[i] {
			faults = append(faults, fmt.Sprintf("missed: %s: Application %s would shrink it", i, app))
		}
	}
	for _, end := range tr.ends {
		for i, d := range end.deletedAsPartial {
			faults = append(faults, fmt.Sprintf("a partial claim deletes its disk: %s is %s", i, d.story))
		}
	}
	return faults
}

// judgeRetiredGrowth is for a plan whose old side has specs, as no tree has a retired VM's growTo.
func (tr *trial) judgeRetiredGrowth(changes []change) (faults []string) {
	for _, i := range tr.loweredWhileRetired() {
		if !slices.ContainsFunc(changes, func(c change) bool { return c.Effect == "rejected" && tr.subjectOf(c) == i }) {
			faults = append(faults, fmt.Sprintf("missed: %s: it would shrink once its VM is back", i))
		}
	}
	return faults
}

// shrunkClaims are those that stay, and that some order asks to be smaller.
func (tr *trial) shrunkClaims() map[id]string {
	shrunk := map[id]string{}
	for _, end := range tr.ends {
		for i, app := range end.shrunk {
			if tr.stays(i) {
				shrunk[i] = app
			}
		}
	}
	return shrunk
}

// loweredWhileRetired are the claims whose growTo falls, of a VM that is retired on one side.
// Only the specs show that the sync which brings it back would fail.
func (tr *trial) loweredWhileRetired() (claims []id) {
	before := tr.before.growths()
	for i, now := range tr.after.growths() {
		isLost := !tr.stays(i) || !tr.stays(i.as(kindDataVolume))
		if was := before[i]; now.growTo < was.growTo && (was.retired || now.retired) && !isLost {
			claims = append(claims, i)
		}
	}
	return claims
}

type growth struct {
	growTo  int
	retired bool
}

func (e estate) growths() map[id]growth {
	all := map[id]growth{}
	for _, w := range e.workloads {
		for _, v := range w.vms {
			for _, disk := range w.growable(&v) {
				if *disk.growTo > 0 {
					all[id{e.siteOf(w), kindClaim, w.namespace, disk.name}] = growth{*disk.growTo, v.retired}
				}
			}
		}
	}
	return all
}

// stays is false if some order deletes the object. Whether such a claim can shrink depends on the order.
func (tr *trial) stays(i id) bool {
	return !slices.ContainsFunc(tr.ends, func(end *world) bool {
		_, deleted := end.deleted[i]
		return deleted
	})
}
