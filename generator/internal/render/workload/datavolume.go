package workload

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// DeleteAfterCompletion is turned off, since older CDI deletes finished DataVolumes, which Argo CD would then fail to recreate.
const DeleteAfterCompletion = "cdi.kubevirt.io/storage.deleteAfterCompletion"

var keepFinished = map[string]string{DeleteAfterCompletion: "false"}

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
		volume.Labels = union(disk.DataVolumeMetadata.Labels)
		volume.Annotations = union(disk.DataVolumeMetadata.Annotations, keepFinished)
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
			added := disk.DataVolumeMetadata
			templates = append(templates, kubevirtv1.DataVolumeTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Name: m.ClaimName(disk), Labels: added.Labels, Annotations: added.Annotations},
				Spec:       dataVolumeSpec(disk),
			})
		}
	}
	return templates
}

func dataVolumeSpec(disk *spec.Disk) cdiv1.DataVolumeSpec {
	volume := cdiv1.DataVolumeSpec{Preallocation: disk.Preallocation, ContentType: cdiv1.DataVolumeContentType(disk.ContentType)}
	switch from := disk.From; from.Kind {
	case spec.HTTPImage:
		volume.Source = &cdiv1.DataVolumeSource{HTTP: &cdiv1.DataVolumeSourceHTTP{
			URL: disk.Image, SecretRef: disk.ImportSecret, CertConfigMap: disk.CertConfigMap,
		}}
	case spec.RegistryImage:
		volume.Source = &cdiv1.DataVolumeSource{Registry: &cdiv1.DataVolumeSourceRegistry{
			URL: new(disk.Image), SecretRef: optional(disk.ImportSecret), CertConfigMap: optional(disk.CertConfigMap),
			PullMethod: optional(cdiv1.RegistryPullMethod(disk.PullMethod)),
		}}
	case spec.PVCImage:
		volume.Source = &cdiv1.DataVolumeSource{PVC: &cdiv1.DataVolumeSourcePVC{Namespace: from.Namespace, Name: from.Name}}
	case spec.SnapshotImage:
		volume.Source = &cdiv1.DataVolumeSource{Snapshot: &cdiv1.DataVolumeSourceSnapshot{Namespace: from.Namespace, Name: from.Name}}
	case spec.DataSourceImage:
		volume.SourceRef = &cdiv1.DataVolumeSourceRef{Kind: cdiv1.DataVolumeDataSource, Name: from.Name}
		if !from.IsLocal {
			volume.SourceRef.Namespace = &from.Namespace
		}
	case spec.NoImage:
		volume.Source = &cdiv1.DataVolumeSource{Blank: &cdiv1.DataVolumeBlankImage{}}
		if disk.Upload {
			volume.Source = &cdiv1.DataVolumeSource{Upload: &cdiv1.DataVolumeSourceUpload{}}
		}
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
