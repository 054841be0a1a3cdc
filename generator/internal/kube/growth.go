package kube

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)

// GrownSize returns what the claim of a DataVolume must ask for, so that its disk grows to a size.
// It never falls as either size rises, since a claim cannot shrink, and for that reason it cannot change between releases.
func GrownSize(volume cdiv1.DataVolumeSpec, wanted resource.Quantity) resource.Quantity {
	storage := StorageOf(volume)
	made := storage.Resources.Requests[corev1.ResourceStorage]
	switch mode := ValueOf(storage.VolumeMode); {
	case volume.PVC != nil || mode == corev1.PersistentVolumeBlock:
		return wanted
	case mode == corev1.PersistentVolumeFilesystem || made.IsZero():
		return withOverhead(wanted)
	}
	// The storage profile picked the mode. A step that the overhead may already cover is taken to be on a file system.
	covered := withOverhead(made)
	if wanted.Cmp(covered) < 0 {
		covered = wanted
	}
	if least := withOverhead(covered); wanted.Cmp(least) < 0 {
		return least
	}
	return wanted
}

// withOverhead adds the 6% by which CDI makes a Filesystem claim larger than its disk. It takes that as a share of the whole,
// which is the larger of the two ways that CDI's releases reckon it, and rounds up to a size that is easy to read.
func withOverhead(size resource.Quantity) resource.Quantity {
	const overhead, mebibyte, gibibyte = 0.06, 1 << 20, 1 << 30
	bytes, unit := size.AsApproximateFloat64()/(1-overhead), float64(mebibyte)
	if bytes > 10*gibibyte {
		unit = gibibyte
	}
	return *resource.NewQuantity(int64(math.Ceil(bytes/unit)*unit), resource.BinarySI)
}

// CannotCreateClaim reports whether the object is a claim that the API server takes only as an edit to one that exists.
// A new claim needs access modes, which under this label CDI would fill in.
func CannotCreateClaim(body Body) bool {
	if KindOf(body) != Claim {
		return false
	}
	claim := As[corev1.PersistentVolumeClaim](body)
	return claim != nil && len(claim.Spec.AccessModes) == 0 && claim.Labels["cdi.kubevirt.io/applyStorageProfile"] != "true"
}
