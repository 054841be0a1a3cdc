package spec

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Changing a default here or in the other resolve files changes users' VMs and disks on upgrade.

func (w *Workload) resolve() {
	w.Spec.Namespace = cmp.Or(w.Spec.Namespace, w.Metadata.Name)
	w.Spec.CreateNamespace = cmp.Or(w.Spec.CreateNamespace, new(true))
	for _, name := range slices.Sorted(maps.Keys(w.Spec.VMs)) {
		if vm := w.Spec.VMs[name]; vm.Node().Kind == document.Mapping {
			w.Groups = append(w.Groups, w.resolveGroup(name, vm))
		}
	}
}

func (w *Workload) resolveGroup(name string, vm *VM) *VMGroup {
	group := &VMGroup{Name: name, VM: vm}
	w.resolveVM(vm)
	vm.resolvePorts(name, nil)
	switch {
	case vm.Instances != nil:
		for _, key := range slices.Sorted(maps.Keys(vm.Instances)) {
			instance := vm.Instances[key]
			if instance.Node().Kind != document.Mapping {
				continue
			}
			w.resolveVM(instance)
			instance.resolvePorts(name+"-"+key, vm)
			group.Machines = append(group.Machines, Machine{Name: name + "-" + key, VM: instance})
		}
	case vm.Count != nil:
		for i := range *vm.Count {
			group.Machines = append(group.Machines, Machine{Name: name + "-" + strconv.Itoa(i), VM: vm})
		}
	default:
		group.Machines = []Machine{{Name: name, VM: vm}}
	}
	for i, m := range group.Machines {
		if m.Formerly != "" && m.Formerly != m.Name && (len(group.Machines) == 1 || m.At("formerly") != vm.At("formerly")) {
			group.Machines[i].Former = m.Formerly
		}
	}
	return group
}
