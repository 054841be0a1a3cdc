package workload

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (b builder) dataVolumes(m spec.Machine) []*bundle.Object {
	var objects []*bundle.Object
	for _, disk := range m.AllDisks {
		if !disk.IsProvisioned() || disk.Owned {
			continue
		}
		volume := &cdiv1.DataVolume{
			TypeMeta:   metav1.TypeMeta{APIVersion: "cdi.kubevirt.io/v1beta1", Kind: "DataVolume"},
			ObjectMeta: b.objectMeta(m.ClaimName(disk)),
			Spec:       dataVolumeSpec(disk),
		}
		// Older CDI deletes finished DataVolumes, which Argo CD would then fail to recreate.
		volume.Annotations = map[string]string{"cdi.kubevirt.io/storage.deleteAfterCompletion": "false"}
		// On WaitForFirstConsumer storage a disk waits for its VM, so the VM must not wait for the disk.
		objects = append(objects, &bundle.Object{
			Body: volume, Origin: disk.Node(), Layer: diskLayer, Wave: VMLayer.Wave, Unretained: unretained(disk),
		})
	}
	return objects
}

func dataVolumeTemplates(m spec.Machine) []kubevirtv1.DataVolumeTemplateSpec {
	var templates []kubevirtv1.DataVolumeTemplateSpec
	for _, disk := range m.AllDisks {
		if disk.IsProvisioned() && disk.Owned {
			templates = append(templates, kubevirtv1.DataVolumeTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Name: m.ClaimName(disk)},
				Spec:       dataVolumeSpec(disk),
			})
		}
	}
	return templates
}

func dataVolumeSpec(disk *spec.Disk) cdiv1.DataVolumeSpec {
	var volume cdiv1.DataVolumeSpec
	switch from := disk.From; from.Kind {
	case spec.HTTPImage:
		volume.Source = &cdiv1.DataVolumeSource{HTTP: &cdiv1.DataVolumeSourceHTTP{URL: disk.Image}}
	case spec.RegistryImage:
		volume.Source = &cdiv1.DataVolumeSource{Registry: &cdiv1.DataVolumeSourceRegistry{URL: new(disk.Image)}}
	case spec.PVCImage:
		volume.Source = &cdiv1.DataVolumeSource{PVC: &cdiv1.DataVolumeSourcePVC{Namespace: from.Namespace, Name: from.Name}}
	case spec.SnapshotImage:
		volume.Source = &cdiv1.DataVolumeSource{Snapshot: &cdiv1.DataVolumeSourceSnapshot{Namespace: from.Namespace, Name: from.Name}}
	case spec.DataSourceImage:
		volume.SourceRef = &cdiv1.DataVolumeSourceRef{Kind: cdiv1.DataVolumeDataSource, Namespace: &from.Namespace, Name: from.Name}
	case spec.NoImage:
		volume.Source = &cdiv1.DataVolumeSource{Blank: &cdiv1.DataVolumeBlankImage{}}
	}

	var resources corev1.VolumeResourceRequirements
	if !disk.Size.IsZero() {
		resources.Requests = corev1.ResourceList{corev1.ResourceStorage: disk.Size}
	}
	var access []corev1.PersistentVolumeAccessMode
	if disk.AccessMode != "" {
		access = append(access, corev1.PersistentVolumeAccessMode(disk.AccessMode))
	}
	class, mode := optional(disk.StorageClass), optional(corev1.PersistentVolumeMode(disk.VolumeMode))
	if disk.API == "pvc" {
		volume.PVC = &corev1.PersistentVolumeClaimSpec{Resources: resources, AccessModes: access, StorageClassName: class, VolumeMode: mode}
	} else {
		volume.Storage = &cdiv1.StorageSpec{Resources: resources, AccessModes: access, StorageClassName: class, VolumeMode: mode}
	}
	return volume
}
