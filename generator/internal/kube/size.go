package kube

import (
	"cmp"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube/standard"
)

// SizeOf returns a guest's vCPUs and bytes of memory, given what InstancetypeOf found. Both are 0 if that is not known.
func SizeOf(vm *kubevirtv1.VirtualMachine, instancetype *standard.Instancetype) (cpus uint32, memory int64) {
	if instancetype != nil {
		return instancetype.CPU.Guest, new(instancetype.Memory.Guest).Value()
	}
	if vm.Spec.Instancetype != nil {
		return 0, 0
	}
	domain := &vm.Spec.Template.Spec.Domain
	limit, request := domain.Resources.Limits.Cpu().Value(), domain.Resources.Requests.Cpu().Value()
	return cmp.Or(TopologyCPUs(domain), uint32(limit), uint32(request), 1), GuestMemory(domain)
}

// TopologyCPUs is 0 for a VM that gives no topology.
func TopologyCPUs(domain *kubevirtv1.DomainSpec) uint32 {
	cpu := ValueOf(domain.CPU)
	if cpu.Sockets+cpu.Cores+cpu.Threads == 0 {
		return 0
	}
	return max(cpu.Sockets, 1) * max(cpu.Cores, 1) * max(cpu.Threads, 1)
}

// PodMemory is the request that KubeVirt settles on, in bytes, or 0.
func PodMemory(domain *kubevirtv1.DomainSpec) int64 {
	resources, guest := domain.Resources, ValueOf(ValueOf(domain.Memory).Guest)
	return cmp.Or(resources.Requests.Memory().Value(), resources.Limits.Memory().Value(), guest.Value())
}

// GuestMemory is the pod's, unless the VM states it.
func GuestMemory(domain *kubevirtv1.DomainSpec) int64 {
	if guest := ValueOf(domain.Memory).Guest; guest != nil {
		return guest.Value()
	}
	return PodMemory(domain)
}
