package plan

import (
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
)

// resized describes a disk that asks for another size.
func resized(old, now disk, path string) Change {
	was, is := old.claim().size, now.claim().size
	switch {
	case is.IsZero():
		return change(now.ID, NoEffect, path, "the disk exists and keeps its %s", &was)
	case is.Cmp(was) < 0:
		return change(now.ID, Rejected, path, "a disk cannot shrink (%s to %s); write %s again, "+
			"or add a smaller disk and copy the data in the guest", &was, &is, &was)
	case now.Is(kube.Claim):
		return change(now.ID, Update, path, "the claim grows from %s to %s, if its class allows expansion", &was, &is)
	}
	from := was.String()
	if was.IsZero() {
		from = "its source's size"
	}
	size, why := claimSize(old, is)
	patch := fmt.Sprintf(`{"spec":{"resources":{"requests":{"storage":%q}}}}`, &size)
	return change(now.ID, Manual, path, "a sync does not grow a disk (%s to %s); if its class allows expansion, grow its claim%s",
		from, &is, why).run(oc.Patch("pvc", now.ID, patch))
}

// claimSize returns what the claim of a disk must ask for to reach a size, and why if that is more.
// Under a DataVolume's storage, CDI has made the claim of a Filesystem volume larger than the disk.
func claimSize(d disk, wanted resource.Quantity) (size resource.Quantity, why string) {
	switch had := d.claim(); {
	case d.spec.PVC != nil || had.volumeMode == string(corev1.PersistentVolumeBlock):
		return wanted, ""
	case had.volumeMode == string(corev1.PersistentVolumeFilesystem):
		return withOverhead(wanted), ", which is 6% larger on a Filesystem volume"
	case wanted.Cmp(withOverhead(had.size)) <= 0:
		// The storage profile picked the mode, and the plain size may be less than the claim has.
		return withOverhead(wanted), ", which may be 6% larger already"
	}
	return wanted, ""
}

// withOverhead adds CDI's default share for the file system. It takes that as a share of the whole, which is the larger
// of the two ways that CDI's releases reckon it, and rounds up to a size that is easy to read.
func withOverhead(size resource.Quantity) resource.Quantity {
	const overhead, mebibyte, gibibyte = 0.06, 1 << 20, 1 << 30
	bytes, unit := size.AsApproximateFloat64()/(1-overhead), float64(mebibyte)
	if bytes > 10*gibibyte {
		unit = gibibyte
	}
	return *resource.NewQuantity(int64(math.Ceil(bytes/unit)*unit), resource.BinarySI)
}
