package spec

import (
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec/vars"
)

// blameCells moves each host name and label that a cell went into to that cell, so that a finding about it names the row.
func (s scope) blameCells() {
	vm, entry := s.vm, s.vm.Node()
	if !slices.ContainsFunc(vm.At("vars").Children, (*document.Node).IsCell) {
		return
	}
	move := func(filled string, keys ...string) {
		if moved := s.atCell(filled, keys); moved != nil {
			entry = withAt(entry, moved, keys)
		}
	}
	moveLabels := func(labels map[string]string, keys ...string) {
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			move(labels[key], append(keys, key)...)
		}
	}
	move(vm.Hostname, "hostname")
	moveLabels(vm.Labels, "labels")
	moveLabels(vm.VMMetadata.Labels, "vmMetadata", "labels")
	moveLabels(vm.TemplateMetadata.Labels, "templateMetadata", "labels")
	for _, port := range vm.AllPorts {
		if route, keys := port.Route, []string{"ports", port.Name, "route"}; route != nil {
			move(route.Host, append(keys, "host")...)
			route.Source = document.SourceAt(entry.At(keys...))
		}
	}
	vm.Source = document.SourceAt(entry)
}

// atCell returns the VM's field as it was filled, at the first cell that it names. It is nil if it names none.
func (s scope) atCell(filled string, keys []string) *document.Node {
	written := s.vm.At(keys...)
	if !vars.Mentioned(written.Text) {
		return nil
	}
	for _, ref := range vars.Plain(written.Text).References {
		for _, cell := range s.vm.At("vars").Children {
			if cell.IsCell() && strings.EqualFold(vars.Prefix+cell.Key, ref.Name) {
				return cell.Filling(cell.Parent().Parent(), filled, keys...)
			}
		}
	}
	return nil
}

// withAt returns a copy of the mapping that has the value under the keys.
func withAt(holder, value *document.Node, keys []string) *document.Node {
	if len(keys) > 1 {
		value = withAt(holder.At(keys[0]), value, keys[1:])
	}
	return holder.With(value)
}
