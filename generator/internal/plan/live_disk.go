package plan

import (
	"maps"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

const whereHotplugIsOn = "where declarative hotplug is on, as it is by default from KubeVirt 1.9, "

// What KubeVirt does to a VM's disks without waiting for a restart.
var (
	pluggedIn = outcome{Update, whereHotplugIsOn + "the running guest gets it at once, and elsewhere at its next restart"}
	newMedium = outcome{Update, whereHotplugIsOn + "the running guest's CD-ROM follows at once, and elsewhere at its next restart"}
	unplugged = outcome{Manual, whereHotplugIsOn + "the running guest loses the disk that it had at once, " +
		"and elsewhere at its next restart; first unmount it in the guest"}

	liveDiskOutcomes = []outcome{pluggedIn, newMedium, unplugged, copiedLive}
)

// slot is what a VM has under one volume name.
type slot struct {
	claim                                       string
	hasVolume, isHotpluggable, isOptical, isLUN bool
	bus                                         kubevirtv1.DiskBus
}

func slotsOf(vm kubevirtv1.VirtualMachineSpec) map[string]slot {
	slots := map[string]slot{}
	if vm.Template == nil {
		return slots
	}
	for _, volume := range vm.Template.Spec.Volumes {
		slots[volume.Name] = slot{claim: kube.ClaimOf(volume), hasVolume: true, isHotpluggable: kube.IsHotpluggable(volume)}
	}
	for _, device := range vm.Template.Spec.Domain.Devices.Disks {
		s := slots[device.Name]
		s.isOptical, s.isLUN, s.bus = device.CDRom != nil, device.LUN != nil, kube.BusOf(device)
		slots[device.Name] = s
	}
	return slots
}

// liveDisks has, by volume name, the edits to a VM's disks that are not simply left for its next restart.
type liveDisks map[string]outcome

// liveDisksOf takes a VM of the new side.
func (c *comparison) liveDisksOf(vm *estate.Object) liveDisks {
	old := vm.Counterpart
	if old == nil || !old.Mentions("hotpluggable") && !vm.Mentions("hotpluggable") && !vm.Mentions("updateVolumesStrategy") {
		return nil
	}
	now := estate.As[kubevirtv1.VirtualMachine](vm).Spec
	had, has := slotsOf(estate.As[kubevirtv1.VirtualMachine](old).Spec), slotsOf(now)
	judge, runs := hotplugOutcome, c.keepsRunning(old)
	// That strategy also turns hotplug off.
	if copiesDisks(vm) {
		judge = migrationOutcome
	}
	live := liveDisks{}
	for _, slots := range []map[string]slot{had, has} {
		for name := range slots {
			if result := judge(had[name], has[name], runs); result != atRestart {
				live[name] = result
			}
		}
	}
	return live
}

func hotplugOutcome(was, is slot, runs bool) outcome {
	switch {
	case !runs, was.claim == is.claim, was.hasVolume && !was.isHotpluggable, is.hasVolume && !is.isHotpluggable:
		return atRestart
	case was.isOptical && is.isOptical:
		return newMedium
	// A drive itself comes and goes only with a restart, and nothing can be plugged into SATA.
	case was.isOptical, is.isOptical, !was.hasVolume && is.bus == kubevirtv1.DiskBusSATA:
		return atRestart
	case was.hasVolume:
		return unplugged
	}
	return pluggedIn
}

// isMigrated reports whether the volume gets another disk that KubeVirt is asked to fill from the old one.
func (l liveDisks) isMigrated(name string) bool { return l[name] == copiedLive || l[name] == notCopied }

func (l liveDisks) areBeingCopied() bool {
	return slices.Contains(slices.Collect(maps.Values(l)), copiedLive)
}

// correct gives these outcomes to the edits of a volume, and to a device that comes or goes with it.
func (l liveDisks) correct(verdicts []verdict) {
	for name, result := range l {
		for i, v := range verdicts {
			isWholeDevice := isWithin(v.field, devices+"disks."+name) && v.field[len(v.field)-2] == "disks"
			if isWholeDevice || isWithin(v.field, instance+"volumes."+name) {
				verdicts[i].outcome = result
			}
		}
	}
}
