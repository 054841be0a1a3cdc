package verify

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// checkPatchedDisks reports a disk that a patch made unfit for its VM to migrate.
func checkPatchedDisks(b *bundle.Bundle, diags *diag.List) {
	unshared := map[string]*bundle.Object{}
	for _, o := range b.Objects {
		if o.PatchedBy == nil || !o.ID().Is(kube.DataVolume) {
			continue
		}
		if volume := kube.As[cdiv1.DataVolume](o.Body); volume != nil && isUnshared(volume.Spec) {
			unshared[volume.Name] = o
		}
	}
	for _, o := range b.Objects {
		if len(unshared) == 0 || !o.ID().Is(kube.VirtualMachine) {
			continue
		}
		if vm := kube.As[kubevirtv1.VirtualMachine](o.Body); vm != nil && admission.MustMigrate(vm) {
			for _, volume := range vm.Spec.Template.Spec.Volumes {
				if source := volume.DataVolume; source != nil && unshared[source.Name] != nil {
					diags.Add(diag.NotMigratable, blame(unshared[source.Name]), "a VM that must live-migrate now has a disk that is not ReadWriteMany; keep that mode, or turn off liveMigration")
				}
			}
		}
	}
}

func isUnshared(volume cdiv1.DataVolumeSpec) bool {
	modes := kube.StorageOf(volume).AccessModes
	return len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany)
}
