package bundle

import kubevirtv1 "kubevirt.io/api/core/v1"

// CloudInitOf gives KubeVirt's two kinds of cloud-init volume one type. It is nil for any other volume.
func CloudInitOf(volume kubevirtv1.Volume) *kubevirtv1.CloudInitNoCloudSource {
	if volume.CloudInitConfigDrive != nil {
		return (*kubevirtv1.CloudInitNoCloudSource)(volume.CloudInitConfigDrive)
	}
	return volume.CloudInitNoCloud
}
