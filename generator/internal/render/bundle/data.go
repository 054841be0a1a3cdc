package bundle

import (
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"
)

// RetainAnnotation set to "false" lifts the protection of an object written by hand or changed by a patch.
const RetainAnnotation = "virtwave.dev/retain"

// DataVolumeDrift is every DataVolume's Drift: CDI refuses any edit to the spec, so Argo CD must never try one.
var DataVolumeDrift = []string{"/spec"}

// HoldsData reports whether deleting the object deletes a disk, or the keys to one.
func HoldsData(o *Object) bool {
	switch o.ID().Kind {
	case "DataVolume", "PersistentVolumeClaim", "PersistentVolume", "Namespace":
		return true
	case "VirtualMachine":
		vm := As[kubevirtv1.VirtualMachine](o)
		return vm != nil && (len(vm.Spec.DataVolumeTemplates) > 0 || HoldsKeys(vm))
	}
	return false
}

// Windows11 starts the names of the preferences that demand a least size, and make EFI and the TPM persistent.
const Windows11 = "windows.11"

// HoldsKeys reports whether the VM has a persistent TPM or EFI, whose state is deleted with it.
func HoldsKeys(vm *kubevirtv1.VirtualMachine) bool {
	if vm.Spec.Preference != nil && strings.HasPrefix(vm.Spec.Preference.Name, Windows11) {
		return true
	}
	if vm.Spec.Template == nil {
		return false
	}
	domain := vm.Spec.Template.Spec.Domain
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
