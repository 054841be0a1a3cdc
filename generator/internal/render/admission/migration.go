package admission

import (
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// MustMigrate reports whether a drain of the VM's node waits for it to live-migrate.
func MustMigrate(vm *kubevirtv1.VirtualMachine) bool {
	return vm.Spec.Template != nil && kube.ValueOf(vm.Spec.Template.Spec.EvictionStrategy) == kubevirtv1.EvictionStrategyLiveMigrate
}

func (v vmChecker) checkMigration() {
	if !MustMigrate(v.vm) {
		return
	}
	if blocker := v.migrationBlocker(); blocker != "" {
		v.report(diag.NotMigratable, nil, "the VM must live-migrate but cannot, because of %s; remove that, or turn off liveMigration", blocker)
	}
}

// MigrationBlocker names what, other than its disks, keeps a VM with a template from live-migrating. It may be "".
func MigrationBlocker(vm *kubevirtv1.VirtualMachine) string {
	return vmChecker{vm: vm, VirtualMachineInstanceSpec: &vm.Spec.Template.Spec}.migrationBlocker()
}

func (v vmChecker) migrationBlocker() string {
	devices := &v.Domain.Devices
	switch {
	case len(devices.GPUs)+len(devices.HostDevices) > 0:
		return "a GPU or host device"
	case v.passesHyperVThrough():
		return "Hyper-V passthrough"
	case v.Domain.LaunchSecurity != nil:
		return "launchSecurity"
	}
	_, mayBridge := v.vm.Spec.Template.ObjectMeta.Annotations[valid.AllowPodBridgeMigration]
	for _, card := range devices.Interfaces {
		onPod := slices.ContainsFunc(v.Networks, func(network kubevirtv1.Network) bool { return network.Name == card.Name && network.Pod != nil })
		if onPod && card.Bridge != nil && !mayBridge {
			return "a bridge to the pod network"
		}
		if card.Masquerade != nil && slices.ContainsFunc(card.Ports, func(port kubevirtv1.Port) bool { return valid.IsMigrationPort(port.Port) }) {
			return "the masqueraded port 49152 or 49153"
		}
	}
	return ""
}
