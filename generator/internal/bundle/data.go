package bundle

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubevirtv1 "kubevirt.io/api/core/v1"
)

// RetainAnnotation set to "false" lifts the protection of an object written by hand or changed by a patch.
const RetainAnnotation = "virtwave.dev/retain"

// HoldsData reports whether deleting the object deletes a disk.
func HoldsData(o *Object) bool {
	switch o.ID().Kind {
	case "DataVolume", "PersistentVolumeClaim", "PersistentVolume", "Namespace":
		return true
	case "VirtualMachine":
		if plain, ok := o.Body.(*unstructured.Unstructured); ok {
			templates, _, _ := unstructured.NestedFieldNoCopy(plain.Object, "spec", "dataVolumeTemplates")
			listed, _ := templates.([]any)
			return len(listed) > 0
		}
		vm := As[kubevirtv1.VirtualMachine](o)
		return vm != nil && len(vm.Spec.DataVolumeTemplates) > 0
	}
	return false
}
