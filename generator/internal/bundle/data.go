package bundle

import (
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"
)

// RetainAnnotation set to "false" lifts the protection of an object written by hand or changed by a patch.
const RetainAnnotation = "virtwave.dev/retain"

// HoldsData reports whether deleting the object deletes a disk, or the keys to one.
func HoldsData(o *Object) bool {
	switch o.ID().Kind {
	case "DataVolume", "PersistentVolumeClaim", "PersistentVolume", "Namespace":
		return true
	case "VirtualMachine":
		vm := As[kubevirtv1.VirtualMachine](o)
		return vm != nil && (len(vm.Spec.DataVolumeTemplates) > 0 || vm.Spec.Template != nil && hasPersistentState(vm.Spec.Template.Spec.Domain))
	}
	return false
}

func hasPersistentState(domain kubevirtv1.DomainSpec) bool {
	var flags []*bool
	if tpm := domain.Devices.TPM; tpm != nil {
		flags = append(flags, tpm.Persistent)
	}
	if firmware := domain.Firmware; firmware != nil && firmware.Bootloader != nil && firmware.Bootloader.EFI != nil {
		flags = append(flags, firmware.Bootloader.EFI.Persistent)
	}
	return slices.ContainsFunc(flags, func(flag *bool) bool { return flag != nil && *flag })
}

// NeedsProtection reports whether the object holds data that its author has not given up.
func NeedsProtection(o *Object) bool {
	return o.Body.GetAnnotations()[RetainAnnotation] != "false" && HoldsData(o)
}
