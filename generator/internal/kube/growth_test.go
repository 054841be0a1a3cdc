package kube

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)

func volumeOf(size resource.Quantity, mode corev1.PersistentVolumeMode) cdiv1.DataVolumeSpec {
	storage := &cdiv1.StorageSpec{Resources: corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}}}
	if mode != "" {
		storage.VolumeMode = &mode
	}
	return cdiv1.DataVolumeSpec{Storage: storage}
}

// These sizes are in users' trees, where a smaller one would fail the sync.
func TestGrownSizesStay(t *testing.T) {
	for _, c := range []struct {
		size, wanted string
		mode         corev1.PersistentVolumeMode
		want         string
	}{
		{"30Gi", "50Gi", "", "50Gi"},
		{"100Gi", "103Gi", "", "110Gi"},
		{"100Gi", "110Gi", "", "114Gi"},
		{"0", "50Gi", "", "54Gi"},
		{"100Gi", "103Gi", corev1.PersistentVolumeBlock, "103Gi"},
		{"30Gi", "50Gi", corev1.PersistentVolumeFilesystem, "54Gi"},
		{"1Gi", "2Gi", corev1.PersistentVolumeFilesystem, "2179Mi"},
	} {
		if got := GrownSize(volumeOf(resource.MustParse(c.size), c.mode), resource.MustParse(c.wanted)); got.String() != c.want {
			t.Errorf("%v gives %s", c, &got)
		}
	}
}

func TestAGrownClaimNeverShrinks(t *testing.T) {
	const step, most = 300 << 20, 40 << 30
	grown := func(size, wanted int64, mode corev1.PersistentVolumeMode) int64 {
		volume := volumeOf(*resource.NewQuantity(size, resource.BinarySI), mode)
		return new(GrownSize(volume, *resource.NewQuantity(wanted, resource.BinarySI))).Value()
	}
	for _, mode := range []corev1.PersistentVolumeMode{"", corev1.PersistentVolumeFilesystem} {
		for size := int64(step); size < most; size += step {
			// CDI's claim for the size, by the larger of its two reckonings.
			least := int64(float64(size) / 0.94)
			for wanted := size; wanted < most; wanted += step {
				got := grown(size, wanted, mode)
				if got < max(least, wanted) || size > step && got < grown(size-step, wanted, mode) {
					t.Fatalf("%q: %d grown to %d asks for %d, less than before", mode, size, wanted, got)
				}
				least = got
			}
		}
	}
}
