package verify

import (
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/valid"
)

// migrationBlocker names what keeps a VM that drains must migrate from migrating, or returns "".
func migrationBlocker(vm *kubevirtv1.VirtualMachine) string {
	template := vm.Spec.Template
	if template == nil || template.Spec.EvictionStrategy == nil || *template.Spec.EvictionStrategy != kubevirtv1.EvictionStrategyLiveMigrate {
		return ""
	}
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
