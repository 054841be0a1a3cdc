package kube

import (
	"cmp"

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

// StorageOf gives CDI's two ways of asking for space, pvc and storage, one type. It is never nil.
func StorageOf(volume cdiv1.DataVolumeSpec) *cdiv1.StorageSpec {
	if claim := volume.PVC; claim != nil {
		return &cdiv1.StorageSpec{Resources: claim.Resources, AccessModes: claim.AccessModes, StorageClassName: claim.StorageClassName, VolumeMode: claim.VolumeMode}
	}
	return cmp.Or(volume.Storage, &cdiv1.StorageSpec{})
}
