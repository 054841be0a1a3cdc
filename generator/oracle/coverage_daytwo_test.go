package oracle

import (
	"slices"
	"strings"
	"testing"
)

const (
	volumeGrows     = "a partial claim grows a DataVolume's claim"
	othersGrows     = "a partial claim grows someone else's claim"
	partialShrinks  = "a partial claim would shrink a disk"
	wholeShrinks    = "a claim under resources would shrink"
	retiredShrinks  = "growTo falls on a retired VM"
	partialLeaves   = "a partial claim leaves git, and its disk stays"
	grownDiskLost   = "a grown disk is deleted"
	renamedRunning  = "a running VM comes back under another name"
	passesRenamed   = "a plan passes that deletes a renamed VM"
	passesRetired   = "a plan passes that deletes a retired VM"
	oldLineFits     = "an old accept line names a VM that is deleted"
	acceptsDataLoss = "a line is pasted for a data-loss"
	acceptsRejected = "a line is pasted for a rejected"
)

var dayTwoCases = []string{
	volumeGrows, othersGrows, partialShrinks, wholeShrinks, retiredShrinks, partialLeaves, grownDiskLost,
	renamedRunning, passesRenamed, passesRetired, oldLineFits, acceptsDataLoss, acceptsRejected,
}

func (tr *trial) growthCases() (cases []string) {
	shrunk := tr.shrunkClaims()
	for _, now := range tr.ends[0].ofKind(kindClaim) {
		was := tr.start.objects[now.id]
		goal, isWanted := tr.goal.objects[now.id]
		grows := now.isPartial() && was.size > 0 && was.size < now.size
		cases = append(cases,
			when(grows && tr.start.makes(now.id), volumeGrows),
			when(grows && !tr.start.makes(now.id), othersGrows),
			when(shrunk[now.id] != "" && isWanted && goal.isPartial(), partialShrinks),
			when(shrunk[now.id] != "" && isWanted && !goal.isPartial(), wholeShrinks),
			when(now.isPartial() && was.tracker != "" && goal.tracker == "", partialLeaves))
	}
	for _, was := range tr.start.ofKind(kindClaim) {
		cases = append(cases, when(was.isPartial() && was.size > 0 && !tr.stays(was.id), grownDiskLost))
	}
	return append(cases, when(len(tr.loweredWhileRetired()) > 0, retiredShrinks))
}

// consentCases asks plan too, as those assertions hold only where it passes, or prints a line.
func (tr *trial) consentCases(t *testing.T, seed int) (cases []string) {
	var ifPassing []string
	for i := range tr.losses {
		if old := tr.start.objects[i]; i.kind == kindVM {
			next, _ := tr.successor(old)
			ifPassing = append(ifPassing, when(tr.isRenamed(old), passesRenamed), when(tr.isRetired(i), passesRetired))
			cases = append(cases, when(tr.isRenamed(old) && !old.isHalted() && !next.isHalted(), renamedRunning),
				when(tr.after.hasLineFor(i), oldLineFits))
		}
	}
	if !triesAccept(seed) && strings.Join(ifPassing, "") == "" {
		return cases
	}
	planned := planBetween(tr.specs("old"), tr.specs("new")).changes
	if !slices.ContainsFunc(decodeChanges(t, planned), change.blocks) {
		return append(cases, ifPassing...)
	}
	for _, c := range planned {
		if triesAccept(seed) {
			cases = append(cases, when(strings.HasPrefix(c.ToAccept.Line, "data-loss:"), acceptsDataLoss),
				when(strings.HasPrefix(c.ToAccept.Line, "rejected:"), acceptsRejected))
		}
	}
	return cases
}

func (e estate) hasLineFor(vm id) bool {
	return slices.ContainsFunc(e.workloads, func(w workload) bool {
		return e.siteOf(w) == vm.site && w.namespace == vm.namespace && slices.Contains(w.accept, "outage:VirtualMachine/"+vm.name)
	})
}
