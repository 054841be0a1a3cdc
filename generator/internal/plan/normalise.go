package plan

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// ownAnnotations start the annotations that steer delivery. What matters in them is compared as protection.
var ownAnnotations = []string{
	"argocd.argoproj.io/", spec.Group + "/", "cdi.kubevirt.io/storage.deleteAfterCompletion", corev1.LastAppliedConfigAnnotation,
}

// essentials strips an object's fields of those that say nothing or that are compared by other means.
func essentials(kind schema.GroupKind, fields map[string]any) map[string]any {
	// Reading a tree drops them, so the spec that rendered it must lose them too.
	manifest.DropServerFields(&unstructured.Unstructured{Object: fields})
	metadata, _ := fields["metadata"].(map[string]any)
	maps.DeleteFunc(metadata, func(key string, _ any) bool { return key != "labels" && key != "annotations" && key != "finalizers" })
	annotations, _ := metadata["annotations"].(map[string]any)
	maps.DeleteFunc(annotations, func(key string, _ any) bool {
		return slices.ContainsFunc(ownAnnotations, func(start string) bool { return strings.HasPrefix(key, start) })
	})
	untyped.Drop(fields, "apiVersion")
	switch kind {
	case kube.VirtualMachine:
		untyped.Drop(fields, "spec.dataVolumeTemplates")
		for _, source := range []string{"cloudInitNoCloud", "cloudInitConfigDrive"} {
			untyped.Visit(fields, "spec.template.spec.volumes.*."+source, func(volume untyped.Map, key string) {
				volume[key] = untyped.Map{}
			})
		}
	case kube.DataVolume:
		untyped.Drop(fields, "spec")
	case kube.Claim:
		untyped.Drop(fields, "spec.resources", "spec.storageClassName", "spec.accessModes", "spec.volumeMode")
	case kube.NetworkAttachment:
		if config := configIn(fields); config != nil {
			untyped.Visit(fields, "spec.config", func(holder untyped.Map, key string) { holder[key] = config })
		}
	case kube.MachineSet:
		platforms.NormaliseMachineSet(fields)
	case kube.Secret:
		untyped.Drop(fields, "data", "stringData")
	}
	kube.Canonical(kind, fields)
	return fields
}
