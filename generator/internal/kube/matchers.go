package kube

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kubevirtv1 "kubevirt.io/api/core/v1"
	instancetypev1 "kubevirt.io/api/instancetype/v1beta1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube/standard"
)

// matched identifies an instance type or preference, which is cluster-wide unless its kind says otherwise.
func matched(vm ID, kind, name string, namespaced, clusterWide schema.GroupKind) ID {
	if strings.HasPrefix(strings.ToLower(kind), strings.ToLower(namespaced.Kind)) {
		return vm.Sibling(namespaced, name)
	}
	return vm.Sibling(clusterWide, name)
}

// MatcherKinds lists the kinds that a VM's field "instancetype" or "preference" may name.
func MatcherKinds(field string) []string {
	if field == "preference" {
		return []string{Preference.Kind, ClusterPreference.Kind}
	}
	return []string{Instancetype.Kind, ClusterInstancetype.Kind}
}

// IsMatcherKind takes those in any case and in the plural, as KubeVirt does.
func IsMatcherKind(field, kind string) bool {
	return slices.ContainsFunc(MatcherKinds(field), func(known string) bool { return strings.EqualFold(known, strings.TrimSuffix(kind, "s")) })
}

// InstancetypeOf returns a VM's instance type if it is delivered too or a standard one, and otherwise nil.
func InstancetypeOf(vm *kubevirtv1.VirtualMachine, find Finder) *standard.Instancetype {
	wanted := vm.Spec.Instancetype
	if wanted == nil {
		return nil
	}
	own := find(matched(IDOf(vm), wanted.Kind, wanted.Name, Instancetype, ClusterInstancetype))
	if own == nil {
		return standard.InstancetypeNamed(wanted.Name)
	}
	if typed := As[instancetypev1.VirtualMachineInstancetype](own); typed != nil {
		return &typed.Spec
	}
	return nil
}

// PreferenceOf returns a VM's preference if it is delivered too, a standard one or a golden image's, and otherwise nil.
func PreferenceOf(vm *kubevirtv1.VirtualMachine, find Finder) *standard.Preference {
	wanted := vm.Spec.Preference
	if wanted == nil {
		return nil
	}
	if wanted.InferFromVolume != "" {
		if disk := DataVolumeBehind(vm, wanted.InferFromVolume, find); disk != nil && disk.Spec.SourceRef != nil {
			return standard.PreferenceOfImage(disk.Spec.SourceRef.Name)
		}
		return nil
	}
	own := find(matched(IDOf(vm), wanted.Kind, wanted.Name, Preference, ClusterPreference))
	if own == nil {
		return standard.PreferenceNamed(wanted.Name)
	}
	if typed := As[instancetypev1.VirtualMachinePreference](own); typed != nil {
		return summarise(typed)
	}
	return nil
}

func summarise(own *instancetypev1.VirtualMachinePreference) *standard.Preference {
	devices, firmware, needs := ValueOf(own.Spec.Devices), ValueOf(own.Spec.Firmware), ValueOf(own.Spec.Requirements)
	topology := ValueOf(ValueOf(own.Spec.CPU).PreferredCPUTopology)
	efi := firmware.PreferredEfi
	return &standard.Preference{
		CPUs:          ValueOf(needs.CPU).Guest,
		Memory:        new(ValueOf(needs.Memory).Guest).Value(),
		CountsSockets: strings.HasSuffix(strings.ToLower(string(cmp.Or(topology, instancetypev1.Sockets))), "sockets"),
		IsWindows:     own.Labels["instancetype.kubevirt.io/os-type"] == "windows",
		DiskBus:       string(devices.PreferredDiskBus),
		NICModel:      devices.PreferredInterfaceModel,
		EFI:           efi != nil || isTrue(firmware.DeprecatedPreferredUseEfi),
		SecureBoot:    efi != nil && IsOn(efi.SecureBoot) || isTrue(firmware.DeprecatedPreferredUseSecureBoot),
		SMM:           ValueOf(own.Spec.Features).PreferredSmm != nil,
		PersistentTPM: isTrue(ValueOf(devices.PreferredTPM).Persistent),
		PersistentEFI: isTrue(ValueOf(efi).Persistent),
	}
}

// DataVolumeBehind returns the template or delivered DataVolume that a VM's volume is made from, or nil.
// A template has no kind.
func DataVolumeBehind(vm *kubevirtv1.VirtualMachine, volume string, find Finder) *cdiv1.DataVolume {
	for _, disk := range AttachedDisks(vm) {
		if disk.Volume != volume {
			continue
		}
		for _, template := range vm.Spec.DataVolumeTemplates {
			if template.Name == disk.To.Name {
				return &cdiv1.DataVolume{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
			}
		}
		if body := find(disk.To); body != nil && disk.To.Is(DataVolume) {
			return As[cdiv1.DataVolume](body)
		}
	}
	return nil
}

// inferredMatchers points at the matchers in which KubeVirt replaces inferFromVolume by a name.
// It refuses one that has both, as any later apply would give it.
func inferredMatchers(body Body) (pointers []string) {
	vm := As[kubevirtv1.VirtualMachine](body)
	if vm == nil {
		return nil
	}
	if ValueOf(vm.Spec.Instancetype).InferFromVolume != "" {
		pointers = append(pointers, "/spec/instancetype")
	}
	if ValueOf(vm.Spec.Preference).InferFromVolume != "" {
		pointers = append(pointers, "/spec/preference")
	}
	return pointers
}
