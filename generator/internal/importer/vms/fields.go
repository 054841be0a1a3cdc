package vms

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// namedFields says as much of a VM as the spec's own fields can. It need not be exact: patches make up the difference.
func (w *workload) namedFields(m *machine) draft.Fields {
	source, instance := m.typed, &m.typed.Spec.Template.Spec
	vm := &spec.VM{
		RunStrategy:                   string(kube.ValueOf(source.Spec.RunStrategy)),
		Architecture:                  instance.Architecture,
		Hostname:                      instance.Hostname,
		EvictionStrategy:              string(kube.ValueOf(instance.EvictionStrategy)),
		TerminationGracePeriodSeconds: instance.TerminationGracePeriodSeconds,
		ReadinessProbe:                instance.ReadinessProbe,
		LivenessProbe:                 instance.LivenessProbe,
		NodeSelector:                  instance.NodeSelector,
		Tolerations:                   instance.Tolerations,
		Networks:                      networks(instance),
	}
	template := source.Spec.Template.ObjectMeta
	vm.Labels, vm.VMMetadata.Labels, vm.TemplateMetadata.Labels = split(source.Labels, template.Labels)
	vm.Annotations, vm.VMMetadata.Annotations, vm.TemplateMetadata.Annotations = split(source.Annotations, template.Annotations)
	if wanted := source.Spec.Instancetype; wanted != nil {
		vm.Instancetype = &spec.Matcher{Name: wanted.Name, Kind: wanted.Kind, InferFromVolume: wanted.InferFromVolume}
	}
	if wanted := source.Spec.Preference; wanted != nil {
		vm.Preference = &spec.Matcher{Name: wanted.Name, Kind: wanted.Kind, InferFromVolume: wanted.InferFromVolume}
	}
	setMachine(vm, instance.Domain)
	w.setStorage(vm, m)
	setCredentials(vm, instance.AccessCredentials)
	w.setService(vm, m)

	fields := draft.FieldsOf(vm)
	addOtherForms(fields, instance)
	return fields
}

func setMachine(vm *spec.VM, domain kubevirtv1.DomainSpec) {
	if cpu := kube.ValueOf(domain.CPU); cpu.Sockets+cpu.Cores+cpu.Threads > 0 {
		vm.CPU = &spec.CPU{Sockets: cpu.Sockets, Cores: cpu.Cores, Threads: cpu.Threads}
	}
	if guest := kube.ValueOf(domain.Memory).Guest; guest != nil {
		vm.Memory = *guest
	} else {
		vm.Memory, vm.MemoryAsRequest = domain.Resources.Requests[corev1.ResourceMemory]
	}
	vm.MachineType, vm.NetworkMultiqueue = kube.ValueOf(domain.Machine).Type, domain.Devices.NetworkInterfaceMultiQueue
	if domain.Devices.Rng != nil {
		vm.RNG = new(true)
	}
	// Only a VM with most of the enlightenments is closer to os: windows than to none.
	if kube.ValueOf(kube.ValueOf(domain.Features).Hyperv).SyNICTimer != nil && domain.Clock != nil {
		vm.OS = spec.Windows
	}
	if settings := firmware(domain); settings != (spec.Firmware{}) {
		vm.Firmware = &settings
	}
}

func firmware(domain kubevirtv1.DomainSpec) spec.Firmware {
	settings := spec.Firmware{UUID: string(kube.ValueOf(domain.Firmware).UUID)}
	switch loader := kube.ValueOf(kube.ValueOf(domain.Firmware).Bootloader); {
	case loader.EFI != nil:
		settings.Boot, settings.Persistent = spec.BootEFI, kube.ValueOf(loader.EFI.Persistent)
		if loader.EFI.SecureBoot == nil || *loader.EFI.SecureBoot {
			settings.Boot = spec.BootSecure
		}
	case loader.BIOS != nil:
		settings.Boot = spec.BootBIOS
	}
	if tpm := domain.Devices.TPM; tpm != nil && (tpm.Enabled == nil || *tpm.Enabled) {
		settings.TPM, settings.Persistent = new(true), settings.Persistent || kube.ValueOf(tpm.Persistent)
	}
	return settings
}

// addOtherForms writes the shorthands, and the fields whose Go types do not marshal as they are written.
func addOtherForms(fields draft.Fields, instance *kubevirtv1.VirtualMachineInstanceSpec) {
	draft.Shorten(fields, "cpu", "sockets")
	draft.Shorten(fields, "instancetype", "name")
	draft.Shorten(fields, "preference", "name")
	ports := draft.Map(fields, "ports")
	for name := range ports {
		if route := draft.Map(ports, name, "route"); route != nil && len(route) == 0 {
			draft.Map(ports, name)["route"] = true
		}
		draft.Shorten(ports, name, "port")
	}
	devices := instance.Domain.Devices
	if attach := devices.AutoattachPodInterface; attach != nil && !*attach && len(instance.Networks) == 0 {
		fields["networks"] = draft.Fields{}
	}
	var gpus []any
	for _, gpu := range devices.GPUs {
		gpus = append(gpus, draft.FieldsOf(spec.GPU{Name: gpu.Name, DeviceName: gpu.DeviceName}))
	}
	if gpus != nil {
		fields["gpus"] = gpus
	}
}

// split parts the entries that both maps have from those of each alone.
func split(a, b map[string]string) (both, onlyA, onlyB map[string]string) {
	both, onlyA, onlyB = map[string]string{}, maps.Clone(a), maps.Clone(b)
	for key, value := range a {
		if other, found := b[key]; found && other == value {
			both[key] = value
			delete(onlyA, key)
			delete(onlyB, key)
		}
	}
	return both, onlyA, onlyB
}
