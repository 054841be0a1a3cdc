package plan

import (
	"reflect"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/standard"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// preference is what a VM's preference gives it where its template is silent. The zero value is no preference.
type preference struct {
	firmware, bus, model string
	isWindows            bool
	// isUnknown is set for one that is neither standard nor in a spec.
	isUnknown bool
}

// preferences returns those of the two versions.
func (e vmEdit) preferences() (had, has preference) {
	had = preferenceOf(e.before, e.old)
	// KubeVirt keeps a copy for each VM.
	if reflect.DeepEqual(e.was.Preference, e.is.Preference) || e.now.IsIgnored("/spec/preference") {
		return had, had
	}
	has = preferenceOf(e.after, e.now)
	if e.was.Preference != nil && e.is.Preference != nil && (had.isUnknown || has.isUnknown) {
		// Nothing shows that the two differ.
		had = preference{isWindows: had.isWindows, isUnknown: true}
		return had, had
	}
	return had, has
}

func preferenceOf(side *estate.Estate, o *estate.Object) preference {
	vm, _ := o.Body().(*kubevirtv1.VirtualMachine)
	if vm == nil || vm.Spec.Preference == nil {
		return preference{}
	}
	known := kube.PreferenceOf(vm, side.FinderOn(o.Cluster))
	if known == nil {
		return preference{isWindows: standard.IsNamedForWindows(vm.Spec.Preference.Name), isUnknown: true}
	}
	found := preference{bus: known.DiskBus, model: known.NICModel, isWindows: known.IsWindows}
	switch {
	case known.EFI && known.SecureBoot:
		found.firmware = spec.BootSecure
	case known.EFI:
		found.firmware = spec.BootEFI
	}
	return found
}
