package spec

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// applyDefaults makes an entry of vms of each row of vmsFrom, then merges defaults under every entry, and each entry under its instances.
// It reports false if a file of rows is unusable, and, before doing the work, if that would pass a limit.
func (l *Loader) applyDefaults(root *document.Node, diags *diag.List) (*document.Node, bool) {
	body := root.At("spec")
	defaults, vms := body.At("defaults"), body.At("vms")
	if vms.Kind != document.Mapping && (vms.Present() || !body.Has("vmsFrom")) {
		return root, true
	}
	if !checkDefaults(defaults, diags) {
		return root, false
	}
	layered, ok := l.entriesOf(body, diags)
	if !ok {
		return root, false
	}
	entries := make([]*document.Node, len(layered))
	merged := 0
	for i, layers := range layered {
		entry := merge(merge(layers.defaults, layers.row, diags), layers.written, diags)
		size, at := groupSize(entry)
		l.machines += size
		merged += (1 + len(entry.At("instances").Children)) * (breadth(layers.defaults) + breadth(layers.row) + breadth(layers.written))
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
	vms = vms.WithChildren(entries)
	vms.Kind = document.Mapping
	return root.With(body.Without("vmsFrom").With(vms)), true
}

func checkDefaults(defaults *document.Node, diags *diag.List) bool {
	if defaults.Kind != document.Mapping && chosen(defaults) {
		diags.Add(diag.WrongType, defaults, "expected a mapping but found %s; write the VMs' shared fields under it", defaults.Kind)
		return false
	}
	return true
}

// layers are what one VM is merged from, the furthest first. Those that it lacks are absent.
type layers struct{ defaults, row, written *document.Node }

var absent = new(document.Node)

// entriesOf pairs the rows of vmsFrom with the entries of vms.
func (l *Loader) entriesOf(body *document.Node, diags *diag.List) ([]layers, bool) {
	written := body.At("vms").Children
	rows, ok := l.readInventories(body, diags)
	entries, rowOf := rows.entries, rows.byName
	for _, entry := range written {
		if i, isRow := rowOf[entry.Key]; isRow {
			entries[i].written = entry
		} else if !rows.removed[entry] {
			entries = append(entries, layers{body.At("defaults"), absent, entry})
		}
	}
	return entries, ok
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
