package admission

import (
	"path"
	"strings"

	"github.com/google/uuid"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

func (v vmChecker) bootloader() kubevirtv1.Bootloader {
	return kube.ValueOf(kube.ValueOf(v.Domain.Firmware).Bootloader)
}

func (v vmChecker) bootsSecurely() bool {
	return kube.BootsSecurely(kube.ValueOf(v.Domain.Firmware).Bootloader)
}

func (v vmChecker) checkBootloader() {
	switch {
	case v.bootloader().EFI != nil && v.bootloader().BIOS != nil:
		v.report(diag.InvalidObject, field("firmware", "bootloader"), "it has both EFI and BIOS; keep one")
	case v.bootloader().EFI != nil && !kube.IsOn(kube.ValueOf(v.Domain.Features).ACPI.Enabled) && v.architecture() != "arm64":
		v.report(diag.NeverStarts, field("features", "acpi"), "libvirt starts no EFI guest without ACPI; leave it on")
	case v.bootsSecurely() && v.Domain.LaunchSecurity == nil && !v.mayHaveSMM():
		v.report(diag.InvalidObject, firstOf(field("features", "smm"), field("firmware", "bootloader")),
			"secure boot, which EFI defaults to, needs features.smm; set firmware.boot in the spec, and leave those two to it")
	}
}

func (v vmChecker) checkFirmware() {
	firmware := kube.ValueOf(v.Domain.Firmware)
	v.refuseIf(firmware.UUID != "" && uuid.Validate(string(firmware.UUID)) != nil, "its firmware uuid is malformed; write one as uuidgen prints it")
	if tables := firmware.ACPI; tables != nil {
		isNoSecret := func(name string) bool { return name != "" && kube.ValueOf(v.volume(name)).Secret == nil }
		v.refuseIf(tables.SlicNameRef+tables.MsdmNameRef == "" || isNoSecret(tables.SlicNameRef) || isNoSecret(tables.MsdmNameRef),
			"firmware.acpi takes its tables from volumes that are Secrets; name one in slicNameRef or msdmNameRef")
	}
	if firmware.KernelBoot != nil {
		v.checkKernelBoot(firmware.KernelBoot)
	}
}

func (v vmChecker) mayHaveSMM() bool {
	if smm := kube.ValueOf(v.Domain.Features).SMM; smm != nil {
		return kube.IsOn(smm.Enabled)
	}
	return v.vm.Spec.Preference != nil && (v.preference == nil || v.preference.SMM)
}

func (v vmChecker) checkKernelBoot(boot *kubevirtv1.KernelBoot) {
	from := boot.Container
	if from == nil {
		v.refuseIf(boot.KernelArgs != "", "kernelArgs need a kernel from outside the disk; add kernelBoot.container")
		return
	}
	v.refuseIf(from.Image == "" || from.KernelPath+from.InitrdPath == "", "kernelBoot.container is incomplete; give image, and kernelPath or initrdPath")
	v.checkPathInImage(from.KernelPath)
	v.checkPathInImage(from.InitrdPath)
}

func (v vmChecker) checkPathInImage(file string) {
	v.refuseIf(file != "" && (file == "/" || path.Join("/", file) != strings.TrimSuffix(file, "/")),
		"%q is no absolute path to a file in a container image; start it with a slash, and leave out . and ..", file)
}

func (v vmChecker) passesHyperVThrough() bool {
	passthrough := kube.ValueOf(v.Domain.Features).HypervPassthrough
	return passthrough != nil && kube.IsOn(passthrough.Enabled)
}

func (v vmChecker) checkHyperV() {
	hyperv := kube.ValueOf(v.Domain.Features).Hyperv
	if hyperv == nil {
		return
	}
	v.about(hypervField)
	v.refuseIf(v.passesHyperVThrough(), "hypervPassthrough replaces the list of Hyper-V features; set features.hyperv to null")
	isOn := func(feature *kubevirtv1.FeatureState) bool { return feature != nil && kube.IsOn(feature.Enabled) }
	isOff := func(feature *kubevirtv1.FeatureState) bool { return feature != nil && !kube.IsOn(feature.Enabled) }
	hasTimer := hyperv.SyNICTimer != nil && kube.IsOn(hyperv.SyNICTimer.Enabled)
	// KubeVirt turns on what a feature needs, but not against the manifest's word.
	v.refuseIf(isOff(hyperv.VPIndex) && (isOn(hyperv.SyNIC) || isOn(hyperv.TLBFlush) || isOn(hyperv.IPI) || hasTimer),
		"Hyper-V's synic, synictimer, tlbflush and ipi need vpindex; leave it on")
	v.refuseIf(isOff(hyperv.SyNIC) && hasTimer, "Hyper-V's synictimer needs synic; leave it on")
	v.refuseIf(isOff(hyperv.VAPIC) && isOn(hyperv.EVMCS), "Hyper-V's evmcs needs vapic; leave it on")
	// Only libvirt and QEMU apply these.
	if clock := kube.ValueOf(kube.ValueOf(v.Domain.Clock).Timer).Hyperv; hasTimer && clock != nil && !kube.IsOn(clock.Enabled) {
		v.report(diag.NeverStarts, field("clock", "timer", "hyperv"), "Hyper-V's synictimer needs the timer hyperv; leave it on")
	}
	const fewestRetries = 4095
	if locks := kube.ValueOf(hyperv.Spinlocks); kube.IsOn(locks.Enabled) && locks.Retries != nil && *locks.Retries < fewestRetries {
		v.report(diag.NeverStarts, nil, "libvirt takes no spinlocks under %d; write 8191", fewestRetries)
	}
}
