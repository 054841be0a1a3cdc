package workload

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Flags are those that KubeVirt's types leave out when they are false: a VM's field, and its place in the manifest.
var Flags = []struct{ Field, Manifest []string }{
	{[]string{"cpu", "dedicated"}, inDomain("cpu", "dedicatedCpuPlacement")},
	{[]string{"cpu", "isolateEmulatorThread"}, inDomain("cpu", "isolateEmulatorThread")},
	{[]string{"overcommitGuestOverhead"}, inDomain("resources", "overcommitGuestOverhead")},
	{[]string{"devices", "disableHotplug"}, inDomain("devices", "disableHotplug")},
}

func inDomain(section, key string) []string {
	return []string{"spec", "template", "spec", "domain", section, key}
}

// withFalseSpeltOut keeps the false that an adopted VM's manifest has for any of Flags.
func withFalseSpeltOut(built *kubevirtv1.VirtualMachine, vm *spec.VM) kube.Body {
	if !vm.Adopted {
		return built
	}
	var fields map[string]any
	for _, flag := range Flags {
		if written := spec.Lookup(vm.Node(), flag.Field); written == nil || written.Plain() != false {
			continue
		}
		if fields == nil {
			plain, err := yamlout.Plain(built)
			if err != nil {
				return built // Writing it reports that.
			}
			fields = plain.(map[string]any)
		}
		_ = unstructured.SetNestedField(fields, false, flag.Manifest...) // Only mappings lie on the way.
	}
	if fields == nil {
		return built
	}
	return &unstructured.Unstructured{Object: fields}
}
