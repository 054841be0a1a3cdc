package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (c checker) checkSize(vm *spec.VM) {
	_, memory := vm.Size()
	switch {
	case vm.Instancetype != nil:
		c.checkLeftToInstancetype(vm)
	case memory == 0 && !vm.Has("memory") && !vm.Has("instancetype") && !vm.Adopted:
		c.Diags.Reject(diag.MissingField, vm.At("memory"), "a VM cannot start without memory; add memory: 2Gi, or an instancetype")
	case memory > 0 && memory < 64<<20:
		c.Diags.Add(diag.TinyMemory, vm.At("memory"), "%s is too little to boot; check that Gi was not meant", new(vm.Memory))
	}
	vm.At("cpu").Walk(func(n *document.Node) {
		if count, ok := n.Plain().(int64); ok && (count == 0 || count > 1024) {
			c.Diags.Add(diag.InvalidValue, n, "no VM can have %d of these; write a number from 1 to 1024", count)
		}
	})
	if vm.CPU != nil && vm.CPU.Model != "" && !cpuModel().MatchString(vm.CPU.Model) {
		c.Diags.Add(diag.InvalidValue, vm.At("cpu", "model"),
			"%q is not a CPU model; write host-model, host-passthrough, or a name from a node's cpu-model labels", vm.CPU.Model)
	}
	if len(vm.Requests)+len(vm.Limits) > 0 {
		c.checkResourceNames(vm)
		c.checkRequests(vm)
	}
}

// cpuModel can be part of a node's label, which is how KubeVirt finds a node that has it.
var cpuModel = lazy.Regexp(`^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$`)

func (c checker) checkLeftToInstancetype(vm *spec.VM) {
	// Published manifests have both. Import carries such a VM by silencing the rule on what the cluster refuses.
	rule := diag.Conflict
	if vm.Adopted {
		rule = diag.InvalidObject
	}
	refuse := func(at *document.Node, name string) {
		c.Diags.Add(rule, at, "an instancetype decides %s; remove %[1]s, or set instancetype: null", name)
	}
	for _, field := range written(vm.Node(), "cpu", "memory", "maxMemory", "requests", "limits") {
		parts := written(field, "cpu", "memory")
		if field.Key == "cpu" {
			parts = written(field, spec.CPUTopology...)
		}
		if field.Kind != document.Mapping || len(parts) > 0 && len(parts) == len(field.Children) {
			refuse(field, field.Key)
			continue
		}
		for _, part := range parts {
			refuse(part, field.Key+"."+part.Key)
		}
	}
}

var podResourceNames = []string{"cpu", "memory", "ephemeral-storage"}

func (c checker) checkResourceNames(vm *spec.VM) {
	for _, entry := range slices.Concat(vm.At("requests").Children, vm.At("limits").Children) {
		switch {
		case strings.HasPrefix(entry.Key, corev1.ResourceHugePagesPrefix):
			c.Diags.Add(diag.InvalidValue, keyOf{entry}, "KubeVirt asks for huge pages itself; write hugepages beside memory")
		case !slices.Contains(podResourceNames, entry.Key) && !valid.IsDeviceResource(entry.Key):
			c.Diags.Add(diag.InvalidValue, keyOf{entry}, "a pod has no resource %q; %s", entry.Key, diag.Instead(entry.Key, podResourceNames))
		}
	}
}

// checkRequests finds a request that a smaller guest has left behind.
func (c checker) checkRequests(vm *spec.VM) {
	if vm.Instancetype != nil {
		return
	}
	cpus, memory := vm.Size()
	if request := vm.Requests.Memory(); memory > 0 && request.Value() > memory && !vm.MemoryAsRequest {
		c.Diags.Add(diag.OverRequest, vm.At("requests", "memory"), "the pod asks for %s, and the guest has only %s; "+
			"lower this, or write reserveMemory: true in its place to have it follow memory", request, new(vm.Memory))
	}
	if request := vm.Requests.Cpu(); cpus > 0 && request.MilliValue() > 1000*cpus && !vm.CPU.Dedicated {
		c.Diags.Add(diag.OverRequest, vm.At("requests", "cpu"), "the pod asks for %s CPUs, and the guest has only %d; "+
			"lower this, or raise cpu", request, cpus)
	}
}
