package admission

import (
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (v vmChecker) checkBootOrder() {
	taken := seen[uint]{0: true}
	take := func(order *uint) {
		if order != nil {
			v.refuseIf(taken.again(*order), "the boot order %d is 0 or repeated; give each device its own, from 1", *order)
		}
	}
	for _, disk := range v.Domain.Devices.Disks {
		take(disk.BootOrder)
	}
	for _, card := range v.Domain.Devices.Interfaces {
		take(card.BootOrder)
	}
}

// checkFirstDisk is for a VM without a boot order, whose firmware tries the first disk alone.
// A volume that has no disk gets one after the others.
func (v vmChecker) checkFirstDisk() {
	disks := v.Domain.Devices.Disks
	first := slices.IndexFunc(disks, func(disk kubevirtv1.Disk) bool { return disk.CDRom == nil })
	if first >= 0 && !slices.ContainsFunc(disks, hasBootOrder) && !v.mayBoot(disks[first]) {
		v.reportBootDisk(disks[first], volumeField(disks[first].Name, "order"))
	}
}

func (v vmChecker) checkOrderedDisks() {
	ordered := slices.DeleteFunc(slices.Clone(v.Domain.Devices.Disks), func(disk kubevirtv1.Disk) bool { return !hasBootOrder(disk) })
	if len(ordered) > 0 && !slices.ContainsFunc(ordered, v.mayBoot) {
		v.reportBootDisk(ordered[0], nil)
	}
}

func hasBootOrder(disk kubevirtv1.Disk) bool { return disk.BootOrder != nil }

func (v vmChecker) bootsFromNetwork() bool {
	return slices.ContainsFunc(v.Domain.Devices.Interfaces, func(card kubevirtv1.Interface) bool { return card.BootOrder != nil })
}

func (v vmChecker) reportBootDisk(tried kubevirtv1.Disk, cause Cause) {
	bootsOtherwise := kube.ValueOf(v.Domain.Firmware).KernelBoot != nil || v.bootsFromNetwork()
	system := slices.IndexFunc(v.Volumes, func(volume kubevirtv1.Volume) bool { return v.mayBoot(kubevirtv1.Disk{Name: volume.Name}) })
	if system >= 0 && !bootsOtherwise {
		v.report(diag.NothingToBoot, cause, "the VM would boot from %s, which holds no system; give the disk %s bootOrder: 1",
			tried.Name, v.Volumes[system].Name)
	}
}

// mayBoot takes a missing volume for one that is put in later, and a blank disk for one to install to unless there is a root disk.
func (v vmChecker) mayBoot(disk kubevirtv1.Disk) bool {
	switch volume := v.volume(disk.Name); {
	case volume == nil || volume.ContainerDisk != nil || volume.Ephemeral != nil || volume.HostDisk != nil:
		return true
	case volume.DataVolume != nil && volume.Name != spec.RootVolume && v.volume(spec.RootVolume) != nil:
		made := kube.DataVolumeBehind(v.vm, volume.Name, v.Find)
		return made == nil || kube.ValueOf(made.Spec.Source).Blank == nil
	default:
		return isClaim(volume)
	}
}
