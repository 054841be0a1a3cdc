package kube

import kubevirtv1 "kubevirt.io/api/core/v1"

// WaitsForStart reports whether a VM with the strategy stays stopped when it is applied.
func WaitsForStart(strategy kubevirtv1.VirtualMachineRunStrategy) bool {
	return strategy == kubevirtv1.RunStrategyHalted || strategy == kubevirtv1.RunStrategyManual
}
