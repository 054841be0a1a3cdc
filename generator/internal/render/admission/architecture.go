package admission

import (
	"cmp"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

// videoTypes are the emulated cards that each architecture has.
var videoTypes = map[string]string{"amd64": "vga cirrus virtio ramfb bochs", "arm64": "virtio ramfb", "s390x": "virtio"}

func (v vmChecker) checkMachineType() {
	machine := kube.ValueOf(v.Domain.Machine).Type
	if machine == "" {
		return
	}
	suits := kube.ArchitectureOf(machine)
	if (suits == "" || suits != cmp.Or(v.architecture(), suits)) && !v.turnsOn("emulatedMachines") {
		v.report(diag.InvalidObject, field("machineType"), "KubeVirt does not allow the machine type %s here; write %s",
			machine, kube.MachineType(cmp.Or(v.architecture(), "amd64")))
	}
}

// checkArchitecture has rules that KubeVirt applies to the instance alone, so that the VM is accepted and never starts.
func (v vmChecker) checkArchitecture() {
	devices, architecture := &v.Domain.Devices, v.architecture()
	if video := devices.Video; video != nil && !isAmong(video.Type, cmp.Or(videoTypes[architecture], videoTypes["amd64"])) {
		v.report(diag.NeverStarts, nil, "%q is no video type of this architecture; write virtio", video.Type)
	}
	dog := kube.ValueOf(devices.Watchdog)
	if architecture == "amd64" && dog.Diag288 != nil || architecture == "s390x" && dog.I6300ESB != nil {
		v.report(diag.NeverStarts, field("devices", "watchdog"),
			"%s does not have this watchdog; write i6300esb on amd64, and diag288 on s390x", architecture)
	}
	switch architecture {
	case "arm64":
		v.checkArm()
		v.checkOnlyVirtualBuses()
	case "s390x":
		if v.bootloader().EFI != nil {
			v.report(diag.NeverStarts, firstOf(field("firmware", "boot"), field("firmware", "bootloader"), field("os")),
				"s390x has no EFI; remove firmware.boot")
		}
		if len(devices.PanicDevices) > 0 {
			v.report(diag.InvalidObject, nil, "s390x has a panic device of its own, and no other; remove panicDevices")
		}
		v.checkOnlyVirtualBuses()
	}
}

func (v vmChecker) checkArm() {
	if v.bootloader().BIOS != nil || v.bootsSecurely() {
		v.report(diag.Conflict, firstOf(field("firmware", "bootloader"), field("firmware", "boot")),
			"KubeVirt boots arm64 only by EFI without secure boot; write efi")
	}
	if model := kube.ValueOf(v.Domain.CPU).Model; model != "" && model != kubevirtv1.CPUModeHostPassthrough {
		v.report(diag.NeverStarts, field("cpu", "model"), "arm64 has only the CPU model host-passthrough; remove cpu.model")
	}
	if v.Domain.Devices.Watchdog != nil || v.Domain.Devices.Sound != nil {
		v.report(diag.NeverStarts, field("devices"), "arm64 has no watchdog and no sound; remove that device")
	}
}

func (v vmChecker) checkOnlyVirtualBuses() {
	for _, disk := range v.Domain.Devices.Disks {
		bus, advice := kube.BusOf(disk), "write virtio or scsi"
		if bus == "" && disk.CDRom == nil {
			bus = kubevirtv1.DiskBus(kube.ValueOf(v.preference).DiskBus)
		}
		if kube.ValueOf(v.volume(disk.Name)).Sysprep != nil {
			advice = "write sysprep.bus: scsi"
		}
		if bus == kubevirtv1.DiskBusSATA || bus == kubevirtv1.DiskBusUSB {
			v.report(diag.InvalidDisk, volumeField(disk.Name, "bus"), "%s has no %s bus; %s", v.architecture(), bus, advice)
		}
	}
}
