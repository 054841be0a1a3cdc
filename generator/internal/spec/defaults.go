package spec

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// applyDefaults merges defaults under every entry of vms, and each entry under its instances.
// It reports false, before doing the work, if that would pass a limit.
func (l *Loader) applyDefaults(root *document.Node, diags *diag.List) (*document.Node, bool) {
	body := root.At("spec")
	defaults, vms := body.At("defaults"), body.At("vms")
	if vms.Kind != document.Mapping {
		return root, true
	}
	if defaults.Kind != document.Mapping && defaults.Kind != document.Null && defaults.Present() {
		diags.Add(diag.WrongType, defaults, "expected a mapping but found %s; write the VMs' shared fields under it", defaults.Kind)
		return root, false
	}
	entries := make([]*document.Node, len(vms.Children))
	merged := 0
	for i, written := range vms.Children {
		entry := merge(defaults, written, diags)
		size, at := groupSize(entry)
		l.machines += size
		merged += (1 + len(entry.At("instances").Children)) * (breadth(defaults) + breadth(written))
		switch {
		case size > maxGroupSize:
			diags.Add(diag.LimitExceeded, at, "%d VMs are past the limit of %d in one group; split it", size, maxGroupSize)
			return root, false
		case l.machines > maxMachines || merged > document.MaxDecoded:
			diags.Add(diag.LimitExceeded, vms, "this run is past the limit of %d VMs, or of %d values with defaults applied; render fewer specs at once",
				maxMachines, document.MaxDecoded)
			return root, false
		}
		entries[i] = applyToInstances(entry, diags)
	}
	return root.With(body.With(vms.WithChildren(entries))), true
}

func applyToInstances(entry *document.Node, diags *diag.List) *document.Node {
	instances := entry.At("instances")
	if instances.Kind != document.Mapping {
		return entry
	}
	shared := entry.Without("count", "instances")
	merged := make([]*document.Node, len(instances.Children))
	for i, instance := range instances.Children {
		merged[i] = merge(shared, instance, diags)
	}
	return entry.With(instances.WithChildren(merged))
}
