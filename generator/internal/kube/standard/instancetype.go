// Package standard describes the instance types and preferences that KubeVirt ships, as of its release 1.9.
package standard

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"
	instancetypev1 "kubevirt.io/api/instancetype/v1beta1"
)

// Instancetype is KubeVirt's own type. Those of this package have only the fields that a VM can conflict with.
type Instancetype = instancetypev1.VirtualMachineInstancetypeSpec

// InstancetypeNamed returns nil for any other name. The result must not be changed.
func InstancetypeNamed(name string) *Instancetype { return instancetypes()[name] }

// InstancetypeNames lists the names, sorted.
func InstancetypeNames() []string { return slices.Sorted(maps.Keys(instancetypes())) }

var instancetypes = sync.OnceValue(func() map[string]*Instancetype {
	all := map[string]*Instancetype{}
	add := func(name string, base Instancetype, cpus uint32, memoryMiB int64) {
		base.CPU.Guest, base.Memory.Guest = cpus, *resource.NewQuantity(memoryMiB<<20, resource.BinarySI)
		all[name] = &base
	}
	// Each size has twice the vCPUs and memory of the one before.
	sizes := []string{"medium", "large", "xlarge", "2xlarge", "4xlarge", "8xlarge"}
	series := func(name string, base Instancetype, first string, cpus uint32, memoryGiB int64) {
		for step, size := range sizes[slices.Index(sizes, first):] {
			add(name+"."+size, base, cpus<<step, memoryGiB<<(10+step))
		}
	}
	var shared, paged, pinned, withGPU Instancetype
	paged.Memory.Hugepages = &kubevirtv1.Hugepages{}
	withGPU.GPUs = []kubevirtv1.GPU{{}}
	pinned.CPU.DedicatedCPUPlacement, pinned.CPU.IsolateEmulatorThread = new(true), new(true)
	dedicated, network := pinned, pinned
	dedicated.IOThreadsPolicy, network.Memory = new(kubevirtv1.IOThreadsPolicyAuto), paged.Memory
	realtime, compute := network, network
	realtime.CPU.NUMA, realtime.CPU.Realtime = &kubevirtv1.NUMA{}, &kubevirtv1.Realtime{}
	compute.CPU.NUMA, compute.IOThreadsPolicy = &kubevirtv1.NUMA{}, dedicated.IOThreadsPolicy

	for name, base := range map[string]Instancetype{"u1": shared, "o1": shared, "d1": dedicated, "rt1": realtime} {
		if name != "rt1" {
			add(name+".nano", base, 1, 512)
		}
		add(name+".micro", base, 1, 1<<10)
		add(name+".small", base, 1, 2<<10)
		series(name, base, "medium", 1, 4)
	}
	add("u1.2xmedium", shared, 2, 4<<10)
	add("d1.2xmedium", dedicated, 2, 4<<10)
	series("cx1", compute, "medium", 1, 2)
	series("m1", paged, "large", 2, 16)
	// Those two series also come with pages of 1Gi.
	for name, known := range maps.Clone(all) {
		if known.Memory.Hugepages != nil && known.CPU.Realtime == nil {
			all[name+"1gi"] = known
		}
	}
	add("n1.medium", network, 4, 4<<10)
	series("n1", network, "large", 4, 8)
	series("gn1", withGPU, "xlarge", 4, 16)
	return all
})
