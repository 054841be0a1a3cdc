package kube

import (
	"cmp"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"
)

// DisksOf returns a guest's disks and CD-ROMs. KubeVirt gives a volume that has no device a disk after the others.
func DisksOf(instance *kubevirtv1.VirtualMachineInstanceSpec) []kubevirtv1.Disk {
	devices := &instance.Domain.Devices
	disks := slices.Clip(devices.Disks)
	for _, volume := range instance.Volumes {
		isDisk := slices.ContainsFunc(devices.Disks, func(d kubevirtv1.Disk) bool { return d.Name == volume.Name })
		isShare := slices.ContainsFunc(devices.Filesystems, func(f kubevirtv1.Filesystem) bool { return f.Name == volume.Name })
		if !isDisk && !isShare {
			disks = append(disks, kubevirtv1.Disk{Name: volume.Name})
		}
	}
	return disks
}

// BootDisks returns the disks and CD-ROMs that the firmware tries, in order.
// Once any device has a bootOrder, it tries nothing without one. Until then it tries the first disk alone.
func BootDisks(instance *kubevirtv1.VirtualMachineInstanceSpec) (tried []kubevirtv1.Disk) {
	disks := DisksOf(instance)
	for _, disk := range disks {
		if disk.BootOrder != nil {
			tried = append(tried, disk)
		}
	}
	first := slices.IndexFunc(disks, func(disk kubevirtv1.Disk) bool { return disk.CDRom == nil })
	if len(tried) == 0 && first >= 0 && !BootsFromNetwork(instance) {
		return disks[first : first+1 : first+1]
	}
	slices.SortStableFunc(tried, func(a, b kubevirtv1.Disk) int { return cmp.Compare(*a.BootOrder, *b.BootOrder) })
	return tried
}

// BootsFromNetwork reports whether a NIC has a place in the boot order.
func BootsFromNetwork(instance *kubevirtv1.VirtualMachineInstanceSpec) bool {
	return slices.ContainsFunc(instance.Domain.Devices.Interfaces, func(card kubevirtv1.Interface) bool { return card.BootOrder != nil })
}

// BootsSecurely counts EFI without a word on it, which KubeVirt takes as secure boot on.
func BootsSecurely(loader *kubevirtv1.Bootloader) bool {
	return loader != nil && loader.EFI != nil && IsOn(loader.EFI.SecureBoot)
}

// BusOf is "" where the bus is left to a preference or to KubeVirt.
func BusOf(disk kubevirtv1.Disk) kubevirtv1.DiskBus {
	return cmp.Or(ValueOf(disk.Disk).Bus, ValueOf(disk.CDRom).Bus, ValueOf(disk.LUN).Bus)
}

// IsMarkedReadOnly is for a disk or LUN. A CD-ROM has a setting of its own, which is on by default.
func IsMarkedReadOnly(device kubevirtv1.DiskDevice) bool {
	return ValueOf(device.Disk).ReadOnly || ValueOf(device.LUN).ReadOnly
}

// VolumeNamed returns nil if there is none.
func VolumeNamed(instance *kubevirtv1.VirtualMachineInstanceSpec, name string) *kubevirtv1.Volume {
	for i := range instance.Volumes {
		if instance.Volumes[i].Name == name {
			return &instance.Volumes[i]
		}
	}
	return nil
}

// ClaimOf returns the claim that keeps what a guest writes to the volume, or "".
func ClaimOf(volume kubevirtv1.Volume) string {
	return cmp.Or(ValueOf(volume.DataVolume).Name, ValueOf(volume.PersistentVolumeClaim).ClaimName)
}

// IsHotpluggable reports whether the volume is attached from outside the VM's pod.
func IsHotpluggable(volume kubevirtv1.Volume) bool {
	return ValueOf(volume.DataVolume).Hotpluggable || ValueOf(volume.PersistentVolumeClaim).Hotpluggable
}

// VirtioSerial returns the serial as a guest sees it on virtio, or "" for a disk that is stated to be on another bus.
func VirtioSerial(disk kubevirtv1.Disk) string {
	if bus := BusOf(disk); bus != "" && bus != kubevirtv1.DiskBusVirtio {
		return ""
	}
	return disk.Serial[:min(len(disk.Serial), MaxVirtioSerial)]
}

// MaxVirtioSerial is how many characters of a serial virtio passes on.
const MaxVirtioSerial = 20
