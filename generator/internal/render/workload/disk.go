package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// attachment is a volume and the device that the guest finds it as.
type attachment struct {
	kubevirtv1.Disk
	source kubevirtv1.VolumeSource
	device string
}

// storage returns a VM's disks, in the order that the guest sees them, its shares, and the volumes behind both.
func (b builder) storage(m spec.Machine) (devices kubevirtv1.Devices, volumes []kubevirtv1.Volume) {
	all := attachments(m)
	spec.SortAsListed(all, m.DiskOrder, func(a attachment) string { return a.Name })
	needed := 0
	for _, a := range all {
		volumes = append(volumes, kubevirtv1.Volume{Name: a.Name, VolumeSource: a.source})
		if a.device == spec.DeviceShare {
			devices.Filesystems = append(devices.Filesystems, kubevirtv1.Filesystem{Name: a.Name, Virtiofs: &kubevirtv1.FilesystemVirtiofs{}})
			continue
		}
		// KubeVirt adds the missing entries last, so one that others follow must be written to keep its place.
		if devices.Disks = append(devices.Disks, a.Disk); a.device != spec.DeviceAuto || a.Disk != (kubevirtv1.Disk{Name: a.Name}) {
			needed = len(devices.Disks)
		}
	}
	devices.Disks = devices.Disks[:needed]
	spec.SortAsListed(volumes, m.VolumeOrder, func(volume kubevirtv1.Volume) string { return volume.Name })
	return devices, volumes
}

func attachments(m spec.Machine) []attachment {
	all := make([]attachment, 0, len(m.AllDisks)+2)
	for _, disk := range m.AllDisks {
		all = append(all, attachment{guestDisk(disk), volumeSource(m, disk), disk.Device})
	}
	if seed := m.CloudInitDisk; needsCloudInit(m.VM) {
		disk := guestDisk(&spec.Disk{
			Name: seed.Name, Bus: seed.Bus, BootOrder: seed.BootOrder, Device: seed.Device, CDROM: seed.Device == spec.DeviceCDROM,
		})
		all = slices.Insert(all, cloudInitPosition(m.VM), attachment{disk, cloudInitSource(m), seed.Device})
	}
	if answers := m.Sysprep; answers != nil {
		disk := guestDisk(&spec.Disk{Name: answers.Name, Bus: answers.Bus, BootOrder: answers.BootOrder, CDROM: true})
		all = append(all, attachment{Disk: disk, source: sysprepSource(m)})
	}
	return all
}

func cloudInitPosition(vm *spec.VM) int {
	for i, disk := range vm.AllDisks {
		if order := vm.CloudInitDisk.Order; order != nil && disk.Order > *order {
			return i
		}
	}
	return len(vm.AllDisks)
}

func guestDisk(disk *spec.Disk) kubevirtv1.Disk {
	return kubevirtv1.Disk{
		Name: disk.Name, DiskDevice: device(disk), Serial: disk.Serial, BootOrder: optional(disk.BootOrder),
		Cache: kubevirtv1.DriverCache(disk.Cache), IO: kubevirtv1.DriverIO(disk.IO), DedicatedIOThread: disk.DedicatedIOThread,
		Shareable: disk.Shareable, ErrorPolicy: optional(kubevirtv1.DiskErrorPolicy(disk.ErrorPolicy)),
	}
}

func device(disk *spec.Disk) kubevirtv1.DiskDevice {
	switch target := (kubevirtv1.DiskTarget{Bus: kubevirtv1.DiskBus(disk.Bus), ReadOnly: kube.ValueOf(disk.ReadOnly)}); {
	case disk.CDROM:
		return kubevirtv1.DiskDevice{CDRom: &kubevirtv1.CDRomTarget{Bus: target.Bus, ReadOnly: disk.ReadOnly}}
	case disk.Device == spec.DeviceLUN:
		return kubevirtv1.DiskDevice{LUN: &kubevirtv1.LunTarget{Bus: target.Bus, ReadOnly: target.ReadOnly, Reservation: disk.Reservation}}
	case disk.Device == spec.DeviceDisk:
		return kubevirtv1.DiskDevice{Disk: new(target)}
	default:
		return kubevirtv1.DiskDevice{Disk: optional(target)}
	}
}

func volumeSource(m spec.Machine, disk *spec.Disk) (source kubevirtv1.VolumeSource) {
	switch {
	case disk.Claim != "":
		source.PersistentVolumeClaim = &kubevirtv1.PersistentVolumeClaimVolumeSource{
			PersistentVolumeClaimVolumeSource: corev1.PersistentVolumeClaimVolumeSource{ClaimName: disk.Claim}, Hotpluggable: disk.Hotplug,
		}
	case disk.ContainerDisk != "":
		source.ContainerDisk = &kubevirtv1.ContainerDiskSource{
			Image: disk.ContainerDisk, ImagePullSecret: disk.ImportSecret, ImagePullPolicy: corev1.PullPolicy(disk.ImagePullPolicy),
		}
	case disk.ConfigMap != "":
		source.ConfigMap = &kubevirtv1.ConfigMapVolumeSource{LocalObjectReference: *reference(disk.ConfigMap)}
	case disk.Secret != "":
		source.Secret = &kubevirtv1.SecretVolumeSource{SecretName: disk.Secret}
	case disk.ServiceAccount != "":
		source.ServiceAccount = &kubevirtv1.ServiceAccountVolumeSource{ServiceAccountName: disk.ServiceAccount}
	case !disk.EmptyDisk.IsZero():
		source.EmptyDisk = &kubevirtv1.EmptyDiskSource{Capacity: disk.EmptyDisk}
	default:
		source.DataVolume = &kubevirtv1.DataVolumeSource{Name: m.ClaimName(disk), Hotpluggable: disk.Hotplug}
	}
	return source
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
