package verify

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// migrationBlocker names what keeps a VM that drains must migrate from migrating, or returns "".
func migrationBlocker(vm *kubevirtv1.VirtualMachine) string {
	if !mustMigrate(vm) {
		return ""
	}
	template := vm.Spec.Template
	domain := template.Spec.Domain
	switch {
	case len(domain.Devices.GPUs)+len(domain.Devices.HostDevices) > 0:
		return "a GPU or host device"
	case domain.Features != nil && domain.Features.HypervPassthrough != nil:
		return "Hyper-V passthrough"
	case domain.LaunchSecurity != nil:
		return "launchSecurity"
	}
	_, mayBridge := template.ObjectMeta.Annotations[valid.AllowPodBridgeMigration]
	for _, card := range domain.Devices.Interfaces {
		onPod := slices.ContainsFunc(template.Spec.Networks, func(network kubevirtv1.Network) bool { return network.Name == card.Name && network.Pod != nil })
		if onPod && card.Bridge != nil && !mayBridge {
			return "a bridge to the pod network"
		}
		if card.Masquerade != nil && slices.ContainsFunc(card.Ports, func(port kubevirtv1.Port) bool { return valid.IsMigrationPort(port.Port) }) {
			return "the masqueraded port 49152 or 49153"
		}
	}
	return ""
}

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
		if vm := kube.As[kubevirtv1.VirtualMachine](o.Body); vm != nil && mustMigrate(vm) {
			for _, volume := range vm.Spec.Template.Spec.Volumes {
				if source := volume.DataVolume; source != nil && unshared[source.Name] != nil {
					diags.Add(diag.NotMigratable, blame(unshared[source.Name]), "a VM that must live-migrate now has a disk that is not ReadWriteMany; keep that mode, or turn off liveMigration")
				}
			}
		}
	}
}

func mustMigrate(vm *kubevirtv1.VirtualMachine) bool {
	template := vm.Spec.Template
	return template != nil && template.Spec.EvictionStrategy != nil && *template.Spec.EvictionStrategy == kubevirtv1.EvictionStrategyLiveMigrate
}

func isUnshared(volume cdiv1.DataVolumeSpec) bool {
	modes, _ := modesOf(volume)
	return len(modes) > 0 && !slices.Contains(modes, corev1.ReadWriteMany)
}
