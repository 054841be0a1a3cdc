package workload

import (
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/rights"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// cloneRBAC lets a group's disks be cloned from other namespaces.
func (b builder) cloneRBAC(group *spec.VMGroup) []*bundle.Object {
	clones := rights.Clones{}
	for _, machine := range distinct(group) {
		for _, disk := range machine.AllDisks {
			if machine.Adopted || !disk.From.IsClone() {
				continue
			}
			by := rights.Account(b.Spec.ArgoCD())
			if disk.Owned {
				by = rights.Account(b.Spec.Namespace, "default")
			}
			from := rights.Place{Namespace: disk.From.Namespace, Layer: configsLayer, Wave: configsLayer.Wave, Origin: group.Node()}
			clones.Add(from, b.Spec.Namespace, by)
		}
	}
	return clones.Roles("clone-to." + b.Spec.Namespace + "." + group.Name)
}

// distinct returns a group's VMs, with one standing for all that count made.
func distinct(group *spec.VMGroup) []spec.Machine {
	if group.Instances == nil && len(group.Machines) > 1 {
		return group.Machines[len(group.Machines)-1:]
	}
	return group.Machines
}
