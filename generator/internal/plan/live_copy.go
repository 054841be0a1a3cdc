package plan

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/admission"
)

// Under updateVolumesStrategy: Migration, KubeVirt copies a running VM's disk onto the one that takes its place.
// Where it cannot, the manifest names the new disk all the same.

const withoutACopy = "To swap disks without a copy, remove that strategy"

var (
	copiedLive = outcome{Manual, "under updateVolumesStrategy: Migration, KubeVirt copies the old disk over the new one " +
		"while the VM runs, and a restart before that ends leaves the guest on an empty disk; make sure that the VM runs, " +
		"can migrate, and has no edit that waits for a restart, and keep the old disk until the copy is done. " + withoutACopy}
	notCopied = outcome{Manual, "updateVolumesStrategy: Migration copies only while the VM runs, so it would start on an empty disk; " +
		"change the disk in a commit before and after which it runs. " + withoutACopy}
)

var swapCauses = []string{"$disk.dataVolume", "$disk.claim", "$disk"}

// copiesDisks reports whether the object is a VM with that strategy.
func copiesDisks(vm *estate.Object) bool {
	return vm.Mentions("updateVolumesStrategy") &&
		fieldAt(vm.Fields(), "spec.updateVolumesStrategy") == string(kubevirtv1.UpdateVolumesStrategyMigration)
}

// interruptedCopy is for a commit that stops or restarts a guest. Only the strategy's removal says that no copy is under way.
func (c *comparison) interruptedCopy(old, now *estate.Object, path string) []Change {
	if !copiesDisks(old) || !copiesDisks(now) || old.IsRetired() || c.before.VM(old).IsHalted {
		return nil
	}
	return []Change{change(old.ID, Manual, path, "updateVolumesStrategy: Migration is still set, and if a copy has not finished, "+
		"the guest next starts on an empty disk; see that the migration has succeeded, and remove that strategy")}
}

func migrationOutcome(was, is slot, runs bool) outcome {
	switch {
	case was.claim == "" || is.claim == "" || was.claim == is.claim:
		return atRestart
	case runs:
		return copiedLive
	}
	return notCopied
}

func strategyOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	if d.is == string(kubevirtv1.UpdateVolumesStrategyMigration) {
		return outcome{Update, "while it is set, a volume that gets another disk is copied over that, and hotplug is off; " +
			"remove it once the move is done"}
	}
	return applies
}

// checkCopies corrects the verdicts on copies that KubeVirt would not make, and describes the disks that the others overwrite.
func (c *comparison) checkCopies(old, now *estate.Object, live liveDisks, verdicts []verdict) (changes []Change) {
	if !live.areBeingCopied() {
		stops := func(v verdict) bool { return v.effect == Restart || v.outcome == shutsDown }
		if i := slices.IndexFunc(verdicts, stops); i >= 0 {
			return c.interruptedCopy(old, now, verdicts[i].path)
		}
		return nil
	}
	vm := estate.As[kubevirtv1.VirtualMachine](now)
	had, has := slotsOf(estate.As[kubevirtv1.VirtualMachine](old).Spec), slotsOf(vm.Spec)
	var obstacles []string
	// Fewer sockets or less memory may need one too.
	mayNeedRestart := func(v verdict) bool {
		return v.needsRestart() || v.outcome == atRestart && isWithin(v.field, "spec.template.spec")
	}
	if i := slices.IndexFunc(verdicts, mayNeedRestart); i >= 0 {
		obstacles = append(obstacles, fmt.Sprintf("the edit to %s needs a restart", verdicts[i].path))
	}
	if blocker := admission.MigrationBlocker(vm); blocker != "" {
		obstacles = append(obstacles, "the VM cannot migrate with "+blocker)
	}
	for _, name := range slices.Sorted(maps.Keys(has)) {
		from, to := now.Sibling(kube.DataVolume, had[name].claim), now.Sibling(kube.DataVolume, has[name].claim)
		target, isRendered := findDisk(c.after, to)
		isShared := func(use estate.Use) bool { return use.Volume == name && use.Shareable }
		switch size, least := target.claim().size, c.reachedSize(from); {
		case live[name] != copiedLive:
			if target.claim().isExclusive() {
				obstacles = append(obstacles, fmt.Sprintf("%s is not ReadWriteMany, and is left out of the move", to.Name))
			}
			continue
		case has[name].isLUN || slices.ContainsFunc(attachments(c.after, now), isShared):
			obstacles = append(obstacles, name+" is shareable, a LUN or a file system")
		case !size.IsZero() && size.Cmp(least) < 0:
			obstacles = append(obstacles, fmt.Sprintf("%s is smaller than the %s of %s", to.Name, &least, from.Name))
		}
		if !isRendered {
			target.ID = to.Underlying()
		}
		overwritten := change(target.ID, DataLoss, c.blame(old, now, name).among(swapCauses...),
			"under updateVolumesStrategy: Migration, %s is copied over it, which replaces ", from.Name)
		if _, existed := findDisk(c.before, to); existed || !isRendered || c.retained[to] != nil {
			changes = append(changes, overwritten.then("whatever it holds. "+withoutACopy))
		} else if target.Is(kube.DataVolume) && !c.isNewBlankDisk(to) {
			overwritten.Effect = NoEffect
			changes = append(changes, overwritten.then("its image. To re-image the VM, remove that strategy"))
		}
	}
	for i := range verdicts {
		if verdicts[i].outcome == copiedLive && obstacles != nil {
			verdicts[i].note = fmt.Sprintf("KubeVirt will not copy the old disk, since %s, so from its next restart "+
				"the guest would be on an empty disk; change that first", obstacles[0])
		}
	}
	return changes
}

// isExclusive reports whether the claim is known to attach to one node only.
func (c *claim) isExclusive() bool {
	return c.access == string(corev1.ReadWriteOnce) || c.access == string(corev1.ReadWriteOncePod)
}
