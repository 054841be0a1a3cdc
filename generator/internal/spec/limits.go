package spec

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// The limits on what a spec expands to. docs/limits.md states them.
const (
	maxGroupSize = 1_000
	maxMachines  = 20_000
	maxDisks     = 100_000
	maxBytes     = 256 << 20
	maxExtends   = 16
	maxTargets   = 1_000
	// maxFilledBytes is all that a Secret holds.
	maxFilledBytes = 1 << 20
)

// breadth estimates what merging a VM's fields into one other VM costs.
func breadth(vm *document.Node) int {
	total := 0
	for _, field := range vm.Children {
		if total++; field.Key != "instances" {
			total += len(field.Children)
		}
	}
	return total
}

func groupSize(entry *document.Node) (int, *document.Node) {
	if instances := entry.At("instances"); instances.Kind == document.Mapping {
		return len(instances.Children), instances
	}
	count := entry.At("count")
	if size, ok := count.Plain().(int64); ok && size >= 0 {
		return int(min(size, 1<<30)), count
	}
	return 1, entry
}

// weightOf estimates the bytes that one copy of a value takes.
func weightOf(value *document.Node) (weight int) {
	const bytesPerValue = 16
	value.Walk(func(n *document.Node) { weight += bytesPerValue + len(n.Key) + len(n.Text) })
	return weight
}

// weigh counts the text that each VM will get a copy of, since count and defaults multiply it.
// It reports false once the run is past the limit.
func (l *Loader) weigh(w *Workload) bool {
	for _, group := range w.Groups {
		var previous *VM
		weight := 0
		for _, m := range group.Machines {
			if m.VM != previous {
				previous, weight = m.VM, weightOf(m.Node())
				if m.CloudInitFile != nil {
					weight += len(m.CloudInitFile.Text)
				}
				if m.Sysprep != nil && m.Sysprep.File != nil {
					weight += len(m.Sysprep.File.Text)
				}
			}
			if l.disks += len(m.AllDisks); l.disks > maxDisks {
				w.Diags.Add(diag.LimitExceeded, group, "this run is past the limit of %d disks; render fewer specs at once", maxDisks)
				return false
			}
			if l.bytes += weight; l.bytes > maxBytes {
				w.Diags.Add(diag.LimitExceeded, group, "with a copy for each VM, this run's settings are past the limit of %d MiB; "+
					"share large first-boot data through cloudInitSecret", maxBytes>>20)
				return false
			}
		}
	}
	return true
}
