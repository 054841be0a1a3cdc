package kube

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)

// CloudInitOf gives KubeVirt's two kinds of cloud-init volume one type. It is nil for any other volume.
func CloudInitOf(volume kubevirtv1.Volume) *kubevirtv1.CloudInitNoCloudSource {
	if volume.CloudInitConfigDrive != nil {
		return (*kubevirtv1.CloudInitNoCloudSource)(volume.CloudInitConfigDrive)
	}
	return volume.CloudInitNoCloud
}

// IsSetUpForWindows reports whether the template has what only Windows uses. A preference can say so too.
func IsSetUpForWindows(instance *kubevirtv1.VirtualMachineInstanceSpec) bool {
	return ValueOf(instance.Domain.Features).Hyperv != nil ||
		slices.ContainsFunc(instance.Volumes, func(volume kubevirtv1.Volume) bool { return volume.Sysprep != nil })
}

// StorageOf gives CDI's two ways of asking for space, pvc and storage, one type. It is never nil.
func StorageOf(volume cdiv1.DataVolumeSpec) *cdiv1.StorageSpec {
	if claim := volume.PVC; claim != nil {
		return &cdiv1.StorageSpec{Resources: claim.Resources, AccessModes: claim.AccessModes, StorageClassName: claim.StorageClassName, VolumeMode: claim.VolumeMode}
	}
	return cmp.Or(volume.Storage, &cdiv1.StorageSpec{})
}

// BindsAtOnce reports whether a disk is bound without waiting for a VM. To CDI, any value of the annotation counts.
func BindsAtOnce(disk Body) bool {
	_, isSet := disk.GetAnnotations()["cdi.kubevirt.io/storage.bind.immediate.requested"]
	return isSet
}

// MadeDisk is a claim as an object asks for it.
type MadeDisk struct {
	Claim ID
	// Volume is the name under which a VM attaches the disk of its own template.
	Volume string
	// Size is zero for a clone that takes its source's.
	Size resource.Quantity
	// CopyOf is the claim that it is cloned from, if any.
	CopyOf ID
	// Spec is all that it asks for.
	Spec *cdiv1.DataVolumeSpec
}

// MayCloneAClaim is false if no disk of DisksMadeBy has a CopyOf. It decodes nothing.
func MayCloneAClaim(body Body) bool {
	switch body := body.(type) {
	case *cdiv1.DataVolume:
		return ValueOf(body.Spec.Source).PVC != nil
	case *kubevirtv1.VirtualMachine:
		return slices.ContainsFunc(body.Spec.DataVolumeTemplates, func(t kubevirtv1.DataVolumeTemplateSpec) bool {
			return ValueOf(t.Spec.Source).PVC != nil
		})
	}
	kind := KindOf(body)
	return kind == DataVolume || kind == VirtualMachine
}

// DisksMadeBy returns the disk of a DataVolume or claim, or those of a VM's templates.
func DisksMadeBy(body Body) (disks []MadeDisk) {
	id := IDOf(body)
	add := func(name, volume string, wanted cdiv1.DataVolumeSpec) {
		disk := MadeDisk{Claim: id.Sibling(Claim, name), Volume: volume, Spec: &wanted}
		disk.Size = StorageOf(wanted).Resources.Requests[corev1.ResourceStorage]
		if source := ValueOf(wanted.Source).PVC; source != nil {
			disk.CopyOf = ID{GroupKind: Claim, Namespace: source.Namespace, Name: source.Name}
		}
		disks = append(disks, disk)
	}
	switch id.GroupKind {
	case DataVolume:
		add(id.Name, "", ValueOf(As[cdiv1.DataVolume](body)).Spec)
	case Claim:
		add(id.Name, "", cdiv1.DataVolumeSpec{PVC: new(ValueOf(As[corev1.PersistentVolumeClaim](body)).Spec)})
	case VirtualMachine:
		vm := cmp.Or(As[kubevirtv1.VirtualMachine](body), &kubevirtv1.VirtualMachine{})
		for _, template := range vm.Spec.DataVolumeTemplates {
			attached := AttachedDisks(vm)
			if i := slices.IndexFunc(attached, func(r Reference) bool { return r.To.Name == template.Name }); i >= 0 {
				add(template.Name, attached[i].Volume, template.Spec)
			}
		}
	}
	return disks
}
