package spec

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
)

const defaultRootSize = 30 << 30

func (w *Workload) resolveDisks(vm *VM) {
	if vm.Disk == nil && (vm.Image != "" || !vm.Adopted) {
		vm.Disk = &Disk{Source: document.SourceAt(vm.At("disk"))}
	}
	for key, disk := range vm.Disks {
		disk.Key, disk.Name = key, cmp.Or(disk.Name, key)
		if !vm.Adopted && !disk.CDROM && disk.ContainerDisk == "" && disk.Device != DeviceLUN {
			disk.Serial = cmp.Or(disk.Serial, serialFor(disk.Name))
		}
		vm.AllDisks = append(vm.AllDisks, disk)
	}
	slices.SortFunc(vm.AllDisks, func(a, b *Disk) int { return cmp.Compare(a.Key, b.Key) })
	if root := vm.Disk; root != nil {
		root.Key, root.IsRoot, root.Name, root.Image = RootDisk, true, cmp.Or(root.Name, RootVolume), cmp.Or(root.Image, vm.Image)
		if !vm.Adopted && root.Size.IsZero() {
			root.Size = *resource.NewQuantity(defaultRootSize, resource.BinarySI)
		}
		vm.AllDisks = slices.Insert(vm.AllDisks, 0, root)
	}
	slices.SortStableFunc(vm.AllDisks, func(a, b *Disk) int { return cmp.Compare(a.Order, b.Order) })
	SortAsListed(vm.AllDisks, vm.DiskOrder, func(disk *Disk) string { return disk.Name })
	for _, disk := range vm.AllDisks {
		if disk.Device == DeviceLUN && !vm.Adopted {
			disk.Bus = cmp.Or(disk.Bus, "scsi")
		}
		w.resolveStorage(vm, disk)
	}
	if !vm.Adopted {
		vm.resolveBootOrder()
	}
}

// SortAsListed applies a list such as diskOrder: the items that names lists come first, and the others keep their order.
func SortAsListed[T any](items []T, names []string, nameOf func(T) string) {
	if len(names) == 0 {
		return
	}
	places := make(map[string]int, len(names))
	for i, name := range slices.Backward(names) {
		places[name] = i - len(names)
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(places[nameOf(a)], places[nameOf(b)]) })
}

func (w *Workload) resolveStorage(vm *VM, disk *Disk) {
	goldenImages := GoldenImages
	if w.Cluster != nil && w.Cluster.Spec.Distribution == OKD {
		goldenImages = GoldenImagesOKD
	}
	disk.From = parseImage(disk.Image, goldenImages, w.Spec.Namespace)
	disk.Retain = cmp.Or(disk.Retain, new(true))
	if vm.Adopted || !disk.IsProvisioned() {
		return
	}
	if w.Cluster != nil {
		disk.StorageClass = cmp.Or(disk.StorageClass, w.Cluster.Spec.Storage.Class)
	}
	if vm.LiveMigration {
		disk.AccessMode = cmp.Or(disk.AccessMode, "ReadWriteMany")
	}
}

// serialFor keeps within what virtio passes on, without making two long names equal.
func serialFor(name string) string {
	if len(name) <= kube.MaxVirtioSerial {
		return name
	}
	return fmt.Sprintf("%s-%.3x", name[:13], sha256.Sum256([]byte(name)))
}

// resolveBootOrder has an install fall through a blank root disk to the CD-ROMs, and boot from the disk afterwards.
// With no order at all, KubeVirt boots from the first disk only.
func (vm *VM) resolveBootOrder() {
	if vm.OrdersBoot() || slices.ContainsFunc(vm.AllDisks, func(disk *Disk) bool { return disk.BootOrder > 0 }) {
		return
	}
	for _, nic := range vm.Networks {
		if nic.BootOrder > 0 {
			return
		}
	}
	if vm.AllDisks[0] != vm.Disk {
		vm.Disk.BootOrder = 1
	}
	next := uint(2)
	for _, disk := range vm.AllDisks {
		if vm.Disk.IsBlank() && disk.CDROM && !disk.IsRoot {
			vm.Disk.BootOrder, disk.BootOrder = 1, next
			next++
		}
	}
}
