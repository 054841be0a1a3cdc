package plan

import (
	"cmp"
	"reflect"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// preference is what a VM's preference gives it where its template is silent. The zero value is no preference.
type preference struct {
	firmware, bus, model string
	isWindows            bool
	// isUnknown is set for one that is inferred, or neither standard nor in a spec.
	isUnknown bool
}

// preferencesOf returns the preference of two versions of a VM.
func (c *comparison) preferencesOf(old, now *estate.Object, was, is *kubevirtv1.PreferenceMatcher) (had, has preference) {
	had = preferenceOf(c.before, old, was)
	// KubeVirt keeps a copy for each VM, and infers only once.
	if reflect.DeepEqual(was, is) || is != nil && is.InferFromVolume != "" {
		return had, had
	}
	if has = preferenceOf(c.after, now, is); was != nil && is != nil && (had.isUnknown || has.isUnknown) {
		had.isUnknown, had.firmware, had.bus, had.model = true, "", "", ""
		return had, had
	}
	return had, has
}

func preferenceOf(side *estate.Estate, vm *estate.Object, wanted *kubevirtv1.PreferenceMatcher) preference {
	if wanted == nil {
		return preference{}
	}
	found := preference{isUnknown: true}
	for _, use := range side.References(vm) {
		if !use.To.Is(kube.Preference) && !use.To.Is(kube.ClusterPreference) {
			continue
		}
		if own := side.Suppliers(use.To); len(own) > 0 {
			found = readPreference(own[0].Fields())
		}
	}
	found.isWindows = found.isWindows || strings.HasPrefix(wanted.Name, spec.Windows)
	return found
}

func readPreference(fields untyped.Map) (read preference) {
	read.bus, _ = fieldAt(fields, "spec.devices.preferredDiskBus").(string)
	read.model, _ = fieldAt(fields, "spec.devices.preferredInterfaceModel").(string)
	read.isWindows = fieldAt(fields, "spec.features.preferredHyperv") != nil
	firmware := func(field string) any { return fieldAt(fields, "spec.firmware."+field) }
	switch isSecure := cmp.Or(firmware("preferredEfi.secureBoot"), firmware("preferredUseSecureBoot")) != false; {
	case firmware("preferredUseBios") == true:
		read.firmware = spec.BootBIOS
	case firmware("preferredEfi") == nil && firmware("preferredUseEfi") != true:
	case isSecure:
		read.firmware = spec.BootSecure
	default:
		read.firmware = spec.BootEFI
	}
	return read
}
