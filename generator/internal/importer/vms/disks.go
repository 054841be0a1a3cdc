package vms

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	building "virtwave.dev/virtwave/generator/internal/render/workload"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// setStorage describes the volumes. Kinds that no field names are left to patches.
func (w *workload) setStorage(vm *spec.VM, m *machine) {
	instance := &m.typed.Spec.Template.Spec
	var disks []*spec.Disk
	var named []string
	var cloudInit string
	for _, attached := range attachments(instance) {
		switch disk, answers := w.disk(m, attached), attached.volume.Sysprep; {
		case disk != nil:
			disks = append(disks, disk)
		case cloudInit == "" && w.setCloudInit(vm, m, attached):
			cloudInit = attached.Name
		case answers != nil && vm.Sysprep == nil:
			vm.Sysprep = &spec.Sysprep{
				Secret: kube.ValueOf(answers.Secret).Name, ConfigMap: kube.ValueOf(answers.ConfigMap).Name,
				Name: draft.Unless(spec.SysprepVolume, attached.Name), Bus: draft.Unless("sata", attached.bus()),
				BootOrder: kube.ValueOf(attached.BootOrder),
			}
		default:
			continue
		}
		named = append(named, attached.Name)
	}
	for _, disk := range disks {
		if canBeRoot(disk) && (vm.Disk == nil || disk.BootOrder == 1) {
			vm.Disk = disk
		}
	}
	setOrders(vm, named, cloudInit, instance.Volumes)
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

func canBeRoot(disk *spec.Disk) bool {
	return !disk.CDROM && disk.Device != spec.DeviceShare && (disk.HasClaim() || disk.ContainerDisk != "")
}

// setOrders lists the volumes wherever a disk that is added later could otherwise come before one of them, and so rename it.
func setOrders(vm *spec.VM, named []string, cloudInit string, volumes []kubevirtv1.Volume) {
	usual := []string{kube.ValueOf(vm.Disk).Name, cloudInit}
	if vm.Sysprep != nil {
		usual = append(usual, cmp.Or(vm.Sysprep.Name, spec.SysprepVolume))
	}
	if !slices.Equal(named, slices.DeleteFunc(usual, func(name string) bool { return name == "" })) {
		vm.DiskOrder = named
	}
	var listed []string
	for _, volume := range volumes {
		if slices.Contains(named, volume.Name) {
			listed = append(listed, volume.Name)
		}
	}
	if !slices.Equal(listed, named) {
		vm.VolumeOrder = listed
	}
}

// attachment is a volume and its disk, which is empty but for the name where the manifest has none.
type attachment struct {
	kubevirtv1.Disk
	volume kubevirtv1.Volume
	// instead is the device of a volume without a disk.
	instead string
}

func attachments(instance *kubevirtv1.VirtualMachineInstanceSpec) []attachment {
	var all []attachment
	volumes := slices.Clone(instance.Volumes)
	take := func(disk kubevirtv1.Disk, instead string) {
		if i := slices.IndexFunc(volumes, func(volume kubevirtv1.Volume) bool { return volume.Name == disk.Name }); i >= 0 {
			all = append(all, attachment{disk, volumes[i], instead})
			volumes = slices.Delete(volumes, i, i+1)
		}
	}
	for _, disk := range instance.Domain.Devices.Disks {
		take(disk, "")
	}
	for _, shared := range instance.Domain.Devices.Filesystems {
		take(kubevirtv1.Disk{Name: shared.Name}, spec.DeviceShare)
	}
	for _, volume := range volumes {
		all = append(all, attachment{kubevirtv1.Disk{Name: volume.Name}, volume, spec.DeviceAuto})
	}
	return all
}

func (a attachment) bus() string { return string(kube.BusOf(a.Disk)) }

// device is "" where the entry comes out right without it.
func (a attachment) device() string {
	switch {
	case a.instead != "":
		return a.instead
	case a.LUN != nil:
		return spec.DeviceLUN
	case a.DiskDevice.Disk != nil && a.bus() == "":
		return spec.DeviceDisk
	}
	return ""
}

func (w *workload) disk(m *machine, a attachment) *spec.Disk {
	disk := &spec.Disk{
		Name: a.Name, Bus: a.bus(), CDROM: a.CDRom != nil, Device: a.device(), Serial: a.Serial, BootOrder: kube.ValueOf(a.BootOrder),
		Cache: string(a.Cache), IO: string(a.IO), DedicatedIOThread: a.DedicatedIOThread, ErrorPolicy: string(kube.ValueOf(a.ErrorPolicy)),
		Shareable: a.Shareable, Hotplug: kube.IsHotpluggable(a.volume), ReadOnly: kube.ValueOf(a.CDRom).ReadOnly,
		Reservation: kube.ValueOf(a.LUN).Reservation,
	}
	if kube.IsMarkedReadOnly(a.DiskDevice) {
		disk.ReadOnly = new(true)
	}
	switch volume := a.volume; {
	case volume.DataVolume != nil:
		w.setDataVolume(disk, m, volume.DataVolume.Name)
	case volume.PersistentVolumeClaim != nil:
		disk.Claim = volume.PersistentVolumeClaim.ClaimName
	case volume.ContainerDisk != nil:
		from := volume.ContainerDisk
		disk.ContainerDisk, disk.ImportSecret, disk.ImagePullPolicy = from.Image, from.ImagePullSecret, string(from.ImagePullPolicy)
	case volume.ServiceAccount != nil:
		disk.ServiceAccount = volume.ServiceAccount.ServiceAccountName
	case volume.EmptyDisk != nil && !volume.EmptyDisk.Capacity.IsZero():
		disk.EmptyDisk = volume.EmptyDisk.Capacity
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
			disk.Owned, disk.DataVolumeMetadata = true, spec.ObjectMetadata{Labels: template.Labels, Annotations: template.Annotations}
			w.setProvisioning(disk, template.Spec)
			return
		}
	}
	if standalone := typed[cdiv1.DataVolume](w.find(kube.DataVolume, name)); standalone != nil && w.attached[name] == 1 {
		disk.DataVolumeMetadata = spec.ObjectMetadata{Labels: standalone.Labels, Annotations: withoutDelivery(standalone.Annotations)}
		w.setProvisioning(disk, standalone.Spec)
	} else {
		disk.External = true
	}
}

// withoutDelivery leaves out the annotations that rendering gives a DataVolume anyway.
func withoutDelivery(annotations map[string]string) map[string]string {
	own := maps.Clone(annotations)
	maps.DeleteFunc(own, func(key, _ string) bool {
		return key == building.DeleteAfterCompletion || strings.HasPrefix(key, "argocd.argoproj.io/") && key != argocd.SyncWave
	})
	return own
}

func (w *workload) setProvisioning(disk *spec.Disk, volume cdiv1.DataVolumeSpec) {
	if volume.PVC != nil {
		disk.API = "pvc"
	}
	source := kube.ValueOf(volume.Source)
	web, registry := kube.ValueOf(source.HTTP), kube.ValueOf(source.Registry)
	disk.ImportSecret = cmp.Or(web.SecretRef, kube.ValueOf(registry.SecretRef))
	disk.CertConfigMap = cmp.Or(web.CertConfigMap, kube.ValueOf(registry.CertConfigMap))
	disk.PullMethod, disk.Upload = string(kube.ValueOf(registry.PullMethod)), source.Upload != nil
	disk.Preallocation, disk.ContentType = volume.Preallocation, string(volume.ContentType)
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
		return clone("datasource", cmp.Or(kube.ValueOf(named.Namespace), spec.OwnNamespace), named.Name)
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
