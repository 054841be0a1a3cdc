package spec

import "strings"

// generalPurposeSizes are the vCPUs and MiB of KubeVirt's u1 and o1 instance types.
var generalPurposeSizes = map[string]struct{ cpus, memoryMiB int64 }{
	"nano": {1, 512}, "micro": {1, 1 << 10}, "small": {1, 2 << 10}, "medium": {1, 4 << 10}, "2xmedium": {2, 4 << 10},
	"large": {2, 8 << 10}, "xlarge": {4, 16 << 10}, "2xlarge": {8, 32 << 10}, "4xlarge": {16, 64 << 10}, "8xlarge": {32, 128 << 10},
}

// Size returns the VM's vCPUs and bytes of memory. Either is 0 where it cannot be known offline.
func (vm *VM) Size() (cpus, memory int64) {
	if vm.Instancetype != nil {
		series, name, _ := strings.Cut(vm.Instancetype.Name, ".")
		if series != "u1" && series != "o1" {
			return 0, 0
		}
		return generalPurposeSizes[name].cpus, generalPurposeSizes[name].memoryMiB << 20
	}
	if vm.CPU != nil {
		cpus = int64(max(vm.CPU.Sockets, 1)) * int64(max(vm.CPU.Cores, 1)) * int64(max(vm.CPU.Threads, 1))
	}
	return cpus, vm.Memory.Value()
}
