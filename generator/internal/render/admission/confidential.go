package admission

import (
	"virtwave.dev/virtwave/generator/internal/kube"
)

// checkLaunchSecurity leaves s390x alone, where an empty mapping asks for Secure Execution.
func (v vmChecker) checkLaunchSecurity() {
	if v.Domain.LaunchSecurity == nil || v.architecture() == "s390x" {
		return
	}
	sev, newer := v.Domain.LaunchSecurity.SEV, v.newer.Domain.LaunchSecurity
	if countSet(*v.Domain.LaunchSecurity)+countSet(newer) != 1 || v.architecture() == "arm64" {
		v.refuseIf(true, "launchSecurity is exactly one of sev, snp and tdx on amd64, or empty with architecture: s390x; give one")
		return
	}
	efi := v.bootloader().EFI
	switch mayBeEFI := efi != nil || v.vm.Spec.Preference != nil && v.bootloader().BIOS == nil; {
	case !mayBeEFI || newer.TDX == nil && v.bootsSecurely():
		v.refuseIf(true, "a confidential VM needs EFI without secure boot; set firmware.boot: efi in the spec")
	case newer.TDX != nil:
		smm := kube.ValueOf(v.Domain.Features).SMM
		v.refuseIf(smm != nil && kube.IsOn(smm.Enabled), "TDX rules out features.smm; set that to null")
		v.needsGate("WorkloadEncryptionTDX", "TDX", nil)
	}
	v.refuseIf(sev == nil && kube.ValueOf(kube.ValueOf(efi).Persistent), "SNP and TDX keep no EFI state; remove firmware.persistent")
	v.refuseIf(kube.ValueOf(sev).Attestation != nil && v.StartStrategy == nil,
		"SEV attestation needs the VM to start paused; add startStrategy: Paused")
	v.refuseIf(kube.BootsFromNetwork(v.VirtualMachineInstanceSpec),
		"a confidential VM cannot boot from the network; remove the NIC's bootOrder")
}
