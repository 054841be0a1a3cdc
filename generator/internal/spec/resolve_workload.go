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

func (w *Workload) resolveVM(vm *VM) {
	vm.RunStrategy = cmp.Or(vm.RunStrategy, "RerunOnFailure")
	if vm.LiveMigration {
		vm.EvictionStrategy = cmp.Or(vm.EvictionStrategy, "LiveMigrate")
	}
	vm.Firmware = cmp.Or(vm.Firmware, &Firmware{})
	vm.CloudInitDisk.Name = cmp.Or(vm.CloudInitDisk.Name, DefaultCloudInitDisk)
	vm.resolveGPUs()
	w.resolveDisks(vm)
	vm.resolveNICs()
	if vm.Adopted {
		return
	}
	vm.resolveSize()
	if vm.Preference == nil {
		vm.resolveGuestDevices()
	}
	if w.Cluster != nil && vm.OS != Windows && !vm.Has("sshKeys") && vm.SSHKeysSecret == "" {
		vm.SSHKeys = w.Cluster.Spec.SSHKeys
	}
}

func (vm *VM) resolveSize() {
	if vm.Instancetype != nil {
		return
	}
	vm.CPU = cmp.Or(vm.CPU, &CPU{})
	vm.CPU.Sockets, vm.CPU.Cores, vm.CPU.Threads = max(vm.CPU.Sockets, 1), max(vm.CPU.Cores, 1), max(vm.CPU.Threads, 1)
}

// resolveGuestDevices makes the choices that a preference would. Windows installs without virtio drivers.
func (vm *VM) resolveGuestDevices() {
	bus, cdromBus, model, grace := "virtio", "sata", "virtio", int64(180)
	if vm.Architecture == "arm64" || vm.Architecture == "s390x" {
		cdromBus = "scsi"
	}
	if vm.OS == Windows {
		bus, model, grace = "sata", "e1000e", 3600
		vm.Firmware.Boot = cmp.Or(vm.Firmware.Boot, BootSecure)
		vm.Firmware.TPM = cmp.Or(vm.Firmware.TPM, new(vm.Firmware.Boot == BootSecure))
	}
	vm.RNG = cmp.Or(vm.RNG, new(vm.OS != Windows))
	vm.TerminationGracePeriodSeconds = cmp.Or(vm.TerminationGracePeriodSeconds, &grace)
	vm.CloudInitDisk.Bus = cmp.Or(vm.CloudInitDisk.Bus, bus)
	for _, disk := range vm.AllDisks {
		if disk.CDROM {
			disk.Bus = cmp.Or(disk.Bus, cdromBus)
		}
		disk.Bus = cmp.Or(disk.Bus, bus)
	}
	for _, nic := range vm.NICs {
		if nic.Binding != SRIOV {
			nic.Model = cmp.Or(nic.Model, model)
		}
	}
}

func (vm *VM) resolveGPUs() {
	for _, name := range slices.Sorted(maps.Keys(vm.GPUs.Named)) {
		gpu := vm.GPUs.Named[name]
		gpu.Name = cmp.Or(gpu.Name, name)
		vm.GPUs.List = append(vm.GPUs.List, gpu)
	}
	for i := range vm.GPUs.List {
		vm.GPUs.List[i].Name = cmp.Or(vm.GPUs.List[i].Name, "gpu"+strconv.Itoa(i+1))
	}
}
