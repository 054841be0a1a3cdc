package vms

import (
	"maps"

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
		Affinity:                      instance.Affinity,
		TopologySpreadConstraints:     instance.TopologySpreadConstraints,
		PriorityClassName:             instance.PriorityClassName,
		SchedulerName:                 instance.SchedulerName,
		Subdomain:                     instance.Subdomain,
		DNSPolicy:                     string(instance.DNSPolicy),
		DNSConfig:                     instance.DNSConfig,
	}
	template := source.Spec.Template.ObjectMeta
	vm.VMName, vm.TemplateName = draft.Unless(m.key, source.Name), template.Name
	vm.Labels, vm.VMMetadata.Labels, vm.TemplateMetadata.Labels = split(source.Labels, template.Labels)
	vm.Annotations, vm.VMMetadata.Annotations, vm.TemplateMetadata.Annotations = split(source.Annotations, template.Annotations)
	vm.Instancetype, vm.Preference = matcher(source.Spec.Instancetype), matcher((*kubevirtv1.InstancetypeMatcher)(source.Spec.Preference))
	setMachine(vm, instance.Domain)
	setNetworks(vm, instance)
	w.setStorage(vm, m)
	setCredentials(vm, instance.AccessCredentials)
	w.setService(vm, m)

	fields := draft.FieldsOf(vm)
	addHardware(fields, m)
	addOtherForms(fields, instance)
	shortenNICPorts(fields)
	return fields
}

func matcher(wanted *kubevirtv1.InstancetypeMatcher) *spec.Matcher {
	if wanted == nil {
		return nil
	}
	return &spec.Matcher{
		Name: wanted.Name, Kind: wanted.Kind, InferFromVolume: wanted.InferFromVolume,
		InferFromVolumeFailurePolicy: string(kube.ValueOf(wanted.InferFromVolumeFailurePolicy)),
	}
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
		draft.Remove(fields, "devices", "autoattachPodInterface")
		draft.DropEmpty(fields, "devices")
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
