package plan

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// resized describes a disk that asks for another size.
func (c *comparison) resized(old, now disk, path string) Change {
	was, is := old.claim().size, now.claim().size
	switch grown := c.grownSize(now.ID); {
	case is.IsZero():
		return change(now.ID, NoEffect, path, "the disk exists and keeps its %s", &was)
	case is.Cmp(was) < 0:
		return change(now.ID, Rejected, path, "a disk cannot shrink (%s to %s); write %s again, "+
			"or add a smaller disk and copy the data in the guest", &was, &is, &was)
	case now.Is(kube.Claim):
		return change(now.ID, Update, path, "the claim grows from %s to %s, if its class allows expansion", &was, &is)
	case is.Cmp(grown) <= 0:
		return change(now.ID, NoEffect, path, "the disk exists, and growTo gives or gave it %s", &grown)
	}
	from := was.String()
	if was.IsZero() {
		from = "its source's size"
	}
	size, why := kube.GrownSize(old.spec, is), ""
	if size.Cmp(is) > 0 {
		why = ", with room for a file system's overhead"
	}
	patch := fmt.Sprintf(`{"spec":{"resources":{"requests":{"storage":%q}}}}`, &size)
	return change(now.ID, Manual, path, "size does not grow a disk that exists (%s to %s); leave it as it was and write growTo: %[2]s, "+
		"or grow the claim by hand%s", from, &is, why).run(oc.Patch("pvc", now.ID, patch))
}

// formerGrowth returns what growTo last asked of a disk's claim: on the old side, or failing that, in history. It may be zero.
func (c *comparison) formerGrowth(disk kube.ID) resource.Quantity {
	id := disk.Underlying()
	if o := cmp.Or(c.before.Find(id), c.before.FindRetired(id), c.retained[id]); isGrowth(o) {
		return sizeOf(o)
	}
	return resource.Quantity{}
}

// grownSize returns the most that growTo asks or has asked of a disk's claim, or zero.
func (c *comparison) grownSize(disk kube.ID) resource.Quantity {
	size := c.formerGrowth(disk)
	if o := c.after.Find(disk.Underlying()); isGrowth(o) && size.Cmp(sizeOf(o)) < 0 {
		return sizeOf(o)
	}
	return size
}

// reachedSize returns the size of a disk that either side makes or grows, or zero.
func (c *comparison) reachedSize(id kube.ID) resource.Quantity {
	size := c.grownSize(id)
	for _, side := range []*estate.Estate{c.before, c.after} {
		if d, _ := findDisk(side, id.Sibling(kube.DataVolume, id.Name)); size.Cmp(d.claim().size) < 0 {
			size = d.claim().size
		}
	}
	return size
}

func sizeOf(claim *estate.Object) resource.Quantity { return standaloneDisk(claim).claim().size }
