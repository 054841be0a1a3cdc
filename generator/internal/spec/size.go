package spec

import "virtwave.dev/virtwave/generator/internal/kube/standard"

// Size returns the VM's vCPUs and bytes of memory. Either is 0 where it cannot be known offline.
func (vm *VM) Size() (cpus, memory int64) {
	if vm.Instancetype != nil {
		if known := standard.InstancetypeNamed(vm.Instancetype.Name); known != nil {
			return int64(known.CPU.Guest), known.Memory.Guest.Value()
		}
		return 0, 0
	}
	if vm.CPU != nil {
		cpus = int64(max(vm.CPU.Sockets, 1)) * int64(max(vm.CPU.Cores, 1)) * int64(max(vm.CPU.Threads, 1))
	}
	return cpus, vm.Memory.Value()
}
