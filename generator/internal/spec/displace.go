package spec

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
)

// DiskSources are the fields of a disk that exclude each other.
var DiskSources = []string{"image", "claim", "containerDisk", "configMap", "secret", "external"}

func chosen(n *document.Node) bool { return n.Present() && n.Kind != document.Null }

// drop leaves what nearer removes by null, or the null would have nothing to remove.
func drop(from, nearer *document.Node, keys ...string) *document.Node {
	return from.Without(slices.DeleteFunc(slices.Clone(keys), nearer.Has)...)
}

// displace drops the inherited fields of a VM or disk that a nearer choice excludes.
func displace(base, over *document.Node) *document.Node {
	if base.Has("growTo") && isDisk(over) && (chosen(over.At("containerDisk")) || chosen(over.At("configMap")) || chosen(over.At("secret"))) {
		return drop(base, over, "growTo")
	}
	if !isVM(over) {
		return base
	}
	if chosen(over.At("instancetype")) {
		base = drop(base, over, "cpu", "memory", "memoryAsRequest")
	}
	disk := over.At("disk")
	hasSource := slices.ContainsFunc(disk.Children, func(field *document.Node) bool {
		return slices.Contains(DiskSources, field.Key) && chosen(field)
	})
	if hasSource {
		base = drop(base, over, "image")
	}
	if inherited := base.At("disk"); inherited.Kind == document.Mapping && (hasSource || chosen(over.At("image"))) {
		base = base.With(drop(inherited, disk, DiskSources...))
	}
	return base
}
