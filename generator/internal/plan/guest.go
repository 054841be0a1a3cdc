package plan

import (
	"cmp"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// guest is the machine that a VM's guest finds, once the preference and KubeVirt's defaults are applied.
// What is left to a preference that virtwave does not know is "".
type guest struct {
	architecture, firmware, uuid string
	isWindows                    bool
	// disks leave out CD-ROMs.
	disks []guestDisk
	// bootDisks are those of them that the firmware tries, in order.
	bootDisks []guestDisk
	nics      []guestNIC
	// bootsElsewhere is set if a CD-ROM or NIC has a place in the boot order.
	bootsElsewhere bool
}

type guestDisk struct {
	// claim is "" for a disk that keeps nothing between boots.
	name, claim, bus, serial           string
	isContainerDisk, isLUN, isReadOnly bool
}

type guestNIC struct{ name, network, model, mac string }

const (
	virtio = string(kubevirtv1.DiskBusVirtio)
	sata   = string(kubevirtv1.DiskBusSATA)
	scsi   = string(kubevirtv1.DiskBusSCSI)
)

func guestOf(template *kubevirtv1.VirtualMachineInstanceSpec, wanted preference) guest {
	g := guest{architecture: architectureOf(template), firmware: wanted.firmware, isWindows: wanted.isWindows}
	if !wanted.isUnknown {
		wanted.model = cmp.Or(wanted.model, virtio)
		if g.architecture == amd64 {
			wanted.bus, g.firmware = cmp.Or(wanted.bus, sata), cmp.Or(g.firmware, spec.BootBIOS)
		} else {
			wanted.bus, g.firmware = cmp.Or(wanted.bus, virtio), cmp.Or(g.firmware, spec.BootEFI)
		}
	}
	if firmware := template.Domain.Firmware; firmware != nil {
		g.uuid, g.firmware = string(firmware.UUID), cmp.Or(firmwareOf(firmware.Bootloader), g.firmware)
	}
	g.isWindows = g.isWindows || kube.IsSetUpForWindows(template)
	g.addDisks(template, wanted.bus)
	g.addNICs(template, wanted.model)
	return g
}

func firmwareOf(loader *kubevirtv1.Bootloader) string {
	switch {
	case loader == nil:
	case loader.BIOS != nil:
		return spec.BootBIOS
	case kube.BootsSecurely(loader):
		return spec.BootSecure
	case loader.EFI != nil:
		return spec.BootEFI
	}
	return ""
}

func (g *guest) addDisks(template *kubevirtv1.VirtualMachineInstanceSpec, usualBus string) {
	describe := func(devices []kubevirtv1.Disk) (disks []guestDisk) {
		for _, device := range devices {
			if volume := kube.ValueOf(kube.VolumeNamed(template, device.Name)); device.CDRom == nil {
				disks = append(disks, guestDisk{name: device.Name, claim: kube.ClaimOf(volume), serial: device.Serial,
					bus: cmp.Or(string(kube.BusOf(device)), usualBus), isContainerDisk: volume.ContainerDisk != nil,
					isLUN: device.LUN != nil, isReadOnly: kube.IsMarkedReadOnly(device.DiskDevice)})
			}
		}
		return disks
	}
	tried := kube.BootDisks(template)
	g.disks, g.bootDisks = describe(kube.DisksOf(template)), describe(tried)
	g.bootsElsewhere = len(g.bootDisks) < len(tried) || kube.BootsFromNetwork(template)
}

func (g *guest) addNICs(template *kubevirtv1.VirtualMachineInstanceSpec, usualModel string) {
	devices := template.Domain.Devices
	if len(devices.Interfaces) == 0 && *cmp.Or(devices.AutoattachPodInterface, new(true)) {
		devices.Interfaces = []kubevirtv1.Interface{{Name: kubevirtv1.DefaultPodNetwork().Name}}
	}
	for _, card := range devices.Interfaces {
		nic := guestNIC{name: card.Name, model: cmp.Or(card.Model, usualModel), mac: valid.CanonicalMAC(card.MacAddress)}
		if card.SRIOV != nil {
			nic.model = spec.SRIOV
		}
		for _, network := range template.Networks {
			if network.Name == card.Name && network.Multus != nil {
				nic.network = network.Multus.NetworkName
			}
		}
		g.nics = append(g.nics, nic)
	}
}

// system returns the disk that the guest is taken to be installed on.
func (g guest) system() guestDisk { return append(slices.Clip(g.bootDisks), guestDisk{})[0] }

// diskOn returns the disk that has the claim.
func (g guest) diskOn(claim string) (guestDisk, bool) {
	if i := slices.IndexFunc(g.disks, func(d guestDisk) bool { return d.claim == claim }); i >= 0 && claim != "" {
		return g.disks[i], true
	}
	return guestDisk{}, false
}

// linuxName returns the device that Linux makes of a virtio disk, or "". On other buses that depends on timing.
func (g guest) linuxName(d guestDisk) string {
	onBus := slices.DeleteFunc(slices.Clone(g.disks), func(other guestDisk) bool { return other.bus != virtio })
	if place := slices.Index(onBus, d); place >= 0 && place <= 'z'-'a' {
		return "vd" + string(rune('a'+place))
	}
	return ""
}

const amd64 = "amd64"

// architectureOf takes a cluster's default to be amd64, unless the machine type shows another.
func architectureOf(template *kubevirtv1.VirtualMachineInstanceSpec) string {
	return cmp.Or(template.Architecture, kube.ArchitectureOf(machineTypeOf(template)), amd64)
}

func machineTypeOf(template *kubevirtv1.VirtualMachineInstanceSpec) string {
	return cmp.Or(template.Domain.Machine, &kubevirtv1.Machine{}).Type
}
