package vms

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// setStorage describes the volumes in the order that the guest sees them. Kinds that no field names are left to patches.
func (w *workload) setStorage(vm *spec.VM, m *machine) {
	var disks []*spec.Disk
	cloudInitAt := -1
	for _, attached := range attachments(&m.typed.Spec.Template.Spec) {
		if disk := w.disk(m, attached); disk != nil {
			disks = append(disks, disk)
		} else if cloudInitAt < 0 && w.setCloudInit(vm, m, attached) {
			cloudInitAt = len(disks)
		} else if answers := attached.volume.Sysprep; answers != nil && attached.Name == "sysprep" {
			vm.Sysprep = &spec.Sysprep{Secret: kube.ValueOf(answers.Secret).Name, ConfigMap: kube.ValueOf(answers.ConfigMap).Name}
		}
	}
	for _, disk := range disks {
		if canBeRoot(disk) && (vm.Disk == nil || disk.BootOrder == 1) {
			vm.Disk = disk
		}
	}
	setOrders(vm, disks, cloudInitAt)
	vm.Disks = map[string]*spec.Disk{}
	for _, disk := range disks {
		key := disk.Name
		if disk == vm.Disk {
			key, disk.Name = spec.RootDisk, draft.Unless(spec.RootVolume, disk.Name)
			vm.Image, disk.Image = disk.Image, ""
		} else {
			vm.Disks[key], disk.Name = disk, ""
		}
		if !disk.External {
			disk.DataVolume = draft.Unless(spec.DefaultName(m.key, key), disk.DataVolume)
		}
	}
}

func canBeRoot(disk *spec.Disk) bool { return !disk.CDROM && disk.ConfigMap == "" && disk.Secret == "" }

// setOrders raises order only where the spec's own, the root disk and then by name, would differ.
func setOrders(vm *spec.VM, disks []*spec.Disk, cloudInitAt int) {
	order := 0
	for i, disk := range disks {
		if i == cloudInitAt {
			vm.CloudInitDisk.Order = new(order)
		}
		if i == cloudInitAt || i > 0 && (disk == vm.Disk || disks[i-1] != vm.Disk && disk.Name < disks[i-1].Name) {
			order++
		}
		disk.Order = order
	}
}

// attachment is a volume and its disk, which is empty but for the name where KubeVirt is left to add it.
type attachment struct {
	kubevirtv1.Disk
	volume kubevirtv1.Volume
}

func attachments(instance *kubevirtv1.VirtualMachineInstanceSpec) []attachment {
	var all []attachment
	volumes := slices.Clone(instance.Volumes)
	for _, disk := range instance.Domain.Devices.Disks {
		if i := slices.IndexFunc(volumes, func(volume kubevirtv1.Volume) bool { return volume.Name == disk.Name }); i >= 0 {
			all = append(all, attachment{disk, volumes[i]})
			volumes = slices.Delete(volumes, i, i+1)
		}
	}
	for _, volume := range volumes {
		all = append(all, attachment{kubevirtv1.Disk{Name: volume.Name}, volume})
	}
	return all
}

func (a attachment) bus() string {
	return string(cmp.Or(kube.ValueOf(a.DiskDevice.Disk).Bus, kube.ValueOf(a.CDRom).Bus))
}

func (w *workload) disk(m *machine, a attachment) *spec.Disk {
	disk := &spec.Disk{Name: a.Name, Bus: a.bus(), CDROM: a.CDRom != nil, Serial: a.Serial, BootOrder: kube.ValueOf(a.BootOrder)}
	switch volume := a.volume; {
	case volume.DataVolume != nil:
		w.setDataVolume(disk, m, volume.DataVolume.Name)
	case volume.PersistentVolumeClaim != nil:
		disk.Claim = volume.PersistentVolumeClaim.ClaimName
	case volume.ContainerDisk != nil:
		disk.ContainerDisk = volume.ContainerDisk.Image
	case volume.ConfigMap != nil:
		disk.ConfigMap = volume.ConfigMap.Name
	case volume.Secret != nil:
		disk.Secret = volume.Secret.SecretName
	default:
		return nil
	}
	return disk
}

// setDataVolume keeps an owned disk owned. One that several VMs attach is none's own, and goes under resources.
func (w *workload) setDataVolume(disk *spec.Disk, m *machine, name string) {
	disk.DataVolume = name
	for _, template := range m.typed.Spec.DataVolumeTemplates {
		if template.Name == name {
			disk.Owned = true
			w.setProvisioning(disk, template.Spec)
			return
		}
	}
	if standalone := typed[cdiv1.DataVolume](w.find(kube.DataVolume, name)); standalone != nil && w.attached[name] == 1 {
		w.setProvisioning(disk, standalone.Spec)
	} else {
		disk.External = true
	}
}

func (w *workload) setProvisioning(disk *spec.Disk, volume cdiv1.DataVolumeSpec) {
	if volume.PVC != nil {
		disk.API = "pvc"
	}
	storage := kube.StorageOf(volume)
	disk.Image, disk.Size = w.image(volume), storage.Resources.Requests[corev1.ResourceStorage]
	disk.StorageClass, disk.VolumeMode = kube.ValueOf(storage.StorageClassName), string(kube.ValueOf(storage.VolumeMode))
	if len(storage.AccessModes) > 0 {
		disk.AccessMode = string(storage.AccessModes[0])
	}
}

func (w *workload) image(volume cdiv1.DataVolumeSpec) string {
	clone := func(scheme, namespace, name string) string {
		return scheme + "://" + cmp.Or(namespace, w.namespace) + "/" + name
	}
	switch source, named := kube.ValueOf(volume.Source), volume.SourceRef; {
	case named != nil && kube.ValueOf(named.Namespace) == spec.GoldenImages:
		return named.Name
	case named != nil:
		return clone("datasource", kube.ValueOf(named.Namespace), named.Name)
	case source.HTTP != nil:
		return source.HTTP.URL
	case source.Registry != nil:
		return kube.ValueOf(source.Registry.URL)
	case source.PVC != nil:
		return clone("pvc", source.PVC.Namespace, source.PVC.Name)
	case source.Snapshot != nil:
		return clone("snapshot", source.Snapshot.Namespace, source.Snapshot.Name)
	}
	return ""
}
