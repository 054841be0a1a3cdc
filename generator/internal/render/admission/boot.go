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

// checkFirstDisk is for a VM without a boot order.
func (v vmChecker) checkFirstDisk() {
	tried := kube.BootDisks(v.VirtualMachineInstanceSpec)
	if len(tried) > 0 && tried[0].BootOrder == nil && !v.mayBoot(tried[0]) {
		v.reportBootDisk(tried[0], firstOf(field("diskOrder"), volumeField(tried[0].Name, "order")))
	}
}

func (v vmChecker) checkOrderedDisks() {
	tried := kube.BootDisks(v.VirtualMachineInstanceSpec)
	if len(tried) > 0 && tried[0].BootOrder != nil && !slices.ContainsFunc(tried, v.mayBoot) {
		v.reportBootDisk(tried[0], nil)
	}
}

func (v vmChecker) reportBootDisk(tried kubevirtv1.Disk, cause Cause) {
	bootsOtherwise := kube.ValueOf(v.Domain.Firmware).KernelBoot != nil || kube.BootsFromNetwork(v.VirtualMachineInstanceSpec)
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
