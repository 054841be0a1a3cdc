package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// storage returns a VM's disks and the volumes behind them, in the order that the guest sees them.
func (b builder) storage(m spec.Machine) (disks []kubevirtv1.Disk, volumes []kubevirtv1.Volume) {
	insert := func(at int, disk kubevirtv1.Disk, source kubevirtv1.VolumeSource) {
		disks = slices.Insert(disks, at, disk)
		volumes = slices.Insert(volumes, at, kubevirtv1.Volume{Name: disk.Name, VolumeSource: source})
	}
	for i, disk := range m.AllDisks {
		attached := kubevirtv1.Disk{
			Name: disk.Name, DiskDevice: device(disk.Bus, disk.CDROM), Serial: disk.Serial, BootOrder: optional(disk.BootOrder),
		}
		insert(i, attached, volumeSource(m, disk))
	}
	if needsCloudInit(m.VM) {
		insert(cloudInitPosition(m.VM), kubevirtv1.Disk{Name: m.CloudInitDisk.Name, DiskDevice: device(m.CloudInitDisk.Bus, false)}, cloudInitSource(m))
	}
	if m.Sysprep != nil {
		insert(len(disks), kubevirtv1.Disk{Name: spec.SysprepVolume, DiskDevice: device("sata", true)}, sysprepSource(m))
	}
	return disks, volumes
}

func cloudInitPosition(vm *spec.VM) int {
	for i, disk := range vm.AllDisks {
		if order := vm.CloudInitDisk.Order; order != nil && disk.Order > *order {
			return i
		}
	}
	return len(vm.AllDisks)
}

func device(bus string, cdrom bool) kubevirtv1.DiskDevice {
	if cdrom {
		return kubevirtv1.DiskDevice{CDRom: &kubevirtv1.CDRomTarget{Bus: kubevirtv1.DiskBus(bus)}}
	}
	return kubevirtv1.DiskDevice{Disk: optional(kubevirtv1.DiskTarget{Bus: kubevirtv1.DiskBus(bus)})}
}

func volumeSource(m spec.Machine, disk *spec.Disk) kubevirtv1.VolumeSource {
	switch {
	case disk.Claim != "":
		claim := corev1.PersistentVolumeClaimVolumeSource{ClaimName: disk.Claim}
		return kubevirtv1.VolumeSource{PersistentVolumeClaim: &kubevirtv1.PersistentVolumeClaimVolumeSource{PersistentVolumeClaimVolumeSource: claim}}
	case disk.ContainerDisk != "":
		return kubevirtv1.VolumeSource{ContainerDisk: &kubevirtv1.ContainerDiskSource{Image: disk.ContainerDisk}}
	case disk.ConfigMap != "":
		return kubevirtv1.VolumeSource{ConfigMap: &kubevirtv1.ConfigMapVolumeSource{LocalObjectReference: *reference(disk.ConfigMap)}}
	case disk.Secret != "":
		return kubevirtv1.VolumeSource{Secret: &kubevirtv1.SecretVolumeSource{SecretName: disk.Secret}}
	}
	return kubevirtv1.VolumeSource{DataVolume: &kubevirtv1.DataVolumeSource{Name: m.ClaimName(disk)}}
}

func reference(name string) *corev1.LocalObjectReference {
	return optional(corev1.LocalObjectReference{Name: name})
}

// unretained names the volumes of the disks that have retain: false.
func unretained(disks ...*spec.Disk) (volumes []string) {
	for _, disk := range disks {
		if !*disk.Retain {
			volumes = append(volumes, disk.Name)
		}
	}
	return volumes
}
