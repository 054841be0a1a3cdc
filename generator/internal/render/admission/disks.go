package admission

import (
	"cmp"
	"strconv"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (v vmChecker) checkDisks() {
	v.checkDisksHaveVolumes()
	names := seen[string]{}
	for _, disk := range v.Domain.Devices.Disks {
		volume := v.volume(disk.Name)
		v.refuseIf(names.again(disk.Name) || !isLabel(disk.Name), "the disk name %q is repeated or not a DNS label; rename it", disk.Name)
		v.refuseIf(countSet(disk.DiskDevice) > 1, "the disk %q is more than one of disk, cdrom and lun; keep one", disk.Name)
		v.refuseIf(disk.Serial != "" && !valid.IsDiskSerial(disk.Serial), "the serial of disk %q is malformed; use letters, digits and _.+-", disk.Name)
		v.refuseIf(disk.LUN != nil && volume != nil && !isClaim(volume), "the LUN %q is not a claim or DataVolume; write disk in place of lun", disk.Name)
		v.refuseIf(kube.ValueOf(volume).DownwardMetrics != nil && (disk.CDRom != nil || !isAmong(cmp.Or(kube.BusOf(disk), "virtio"), "virtio")),
			"the metrics volume %q must be a disk on virtio; write disk: {bus: virtio}", disk.Name)
		oneOf(v.checker, "a disk's io", disk.IO, "native threads")
		oneOf(v.checker, "a disk's errorPolicy", kube.ValueOf(disk.ErrorPolicy), "stop ignore report enospace")
		v.checkCache(disk)
		v.checkBus(disk)
		if size := kube.ValueOf(disk.BlockSize); size.Custom != nil {
			v.checkBlockSize(disk, size)
		}
	}
}

// checkDisksHaveVolumes takes several without one for a single mistake.
func (v vmChecker) checkDisksHaveVolumes() {
	var loose []string
	for _, disk := range v.Domain.Devices.Disks {
		if v.volume(disk.Name) == nil && disk.CDRom == nil {
			loose = append(loose, strconv.Quote(disk.Name))
		}
	}
	names := strings.Join(loose, ", ")
	v.refuseIf(len(loose) == 1, "the disk %s has no volume; add one of that name", names)
	v.refuseIf(len(loose) > 1, "the disks %s have no volumes; add those, and mind that a merge patch replaces a whole list", names)
}

// checkSCSISerials has a limit of QEMU's, which cuts a serial short on the other buses.
func (v vmChecker) checkSCSISerials() {
	const longest = 36
	for _, disk := range v.Domain.Devices.Disks {
		if len(disk.Serial) > longest && kube.BusOf(disk) == kubevirtv1.DiskBusSCSI && disk.LUN == nil {
			v.report(diag.DependsOnRelease, volumeField(disk.Name, "serial"),
				"QEMU 9.1 and later do not start with a SCSI disk whose serial is over %d characters; shorten it", longest)
		}
	}
}

func (v vmChecker) checkCache(disk kubevirtv1.Disk) {
	if disk.Cache == "directsync" {
		v.report(diag.DependsOnRelease, nil, "KubeVirt up to 1.9 refuses cache: directsync; write none or writethrough")
		return
	}
	oneOf(v.checker, "a disk's cache", disk.Cache, "none writethrough writeback")
}

func (v vmChecker) checkDiskSettings(disk kubevirtv1.Disk) {
	// Only the launcher and libvirt apply this.
	if isAmong(disk.Cache, "writethrough writeback") && (disk.IO == kubevirtv1.IONative || kube.ValueOf(disk.Shareable)) {
		v.report(diag.NeverStarts, volumeField(disk.Name, "cache"),
			"the disk %q is shareable or has io: native, which the host's cache rules out; write cache: none", disk.Name)
	}
	bus, target := kube.BusOf(disk), kube.ValueOf(disk.Disk)
	if isAmong(bus, "sata scsi usb") && (kube.ValueOf(disk.DedicatedIOThread) || target.PciAddress != "") {
		v.report(diag.InvalidObject, volumeField(disk.Name, "dedicatedIOThread"),
			"the disk %q is on %s, which has no dedicatedIOThread and no pciAddress; write bus: virtio", disk.Name, bus)
	}
	if disk.LUN != nil && isAmong(bus, "sata usb") {
		v.report(diag.NeverStarts, volumeField(disk.Name, "bus"), "libvirt takes no LUN on %s, as %q is; write scsi", bus, disk.Name)
	}
	if disk.LUN != nil && bus == kubevirtv1.DiskBusSCSI && disk.Serial != "" {
		v.report(diag.NeverStarts, volumeField(disk.Name, "serial"), "the LUN %q has its device's serial, and libvirt takes no other; remove it", disk.Name)
	}
	if bus == kubevirtv1.DiskBusSATA && target.ReadOnly {
		v.report(diag.InvalidObject, volumeField(disk.Name, "readOnly"),
			"the disk %q cannot be read-only on sata; write scsi or virtio", disk.Name)
	}
}

func (v vmChecker) checkBus(disk kubevirtv1.Disk) {
	bus, target := kube.BusOf(disk), kube.ValueOf(disk.Disk)
	switch {
	case bus == "":
	case disk.CDRom != nil && disk.Disk == nil && !isAmong(bus, "sata scsi usb"):
		v.refuseIf(true, "the CD-ROM %q is on an unsupported bus; write sata or scsi", disk.Name)
	case !isAmong(bus, "virtio sata scsi usb"):
		v.refuseIf(true, "the disk %q is on an unsupported bus; write virtio, sata or scsi", disk.Name)
	}
	v.checkPCIAddress(target.PciAddress)
}

var pciAddress = lazy.Regexp(`^[[:xdigit:]]{4}(:[[:xdigit:]]{2}){2}\.[0-7]$`)

func (v vmChecker) checkPCIAddress(address string) {
	v.refuseIf(address != "" && !pciAddress().MatchString(address), "%q is not a PCI address; write it as in 0000:81:00.1", address)
}

func (v vmChecker) checkBlockSize(disk kubevirtv1.Disk, size kubevirtv1.BlockSize) {
	isBlockSize := func(bytes uint) bool { return bytes >= 512 && bytes <= 2<<20 && bytes&(bytes-1) == 0 }
	switch custom := size.Custom; {
	case size.MatchVolume != nil && kube.IsOn(size.MatchVolume.Enabled):
		v.refuseIf(true, "the block size of disk %q is both custom and matchVolume; keep one", disk.Name)
	case !isBlockSize(custom.Logical) || !isBlockSize(custom.Physical) || custom.Logical > custom.Physical:
		v.refuseIf(true, "the block sizes of disk %q are wrong; give logical and physical as powers of two from 512 to 2097152, "+
			"with logical no larger", disk.Name)
	default:
		v.refuseIf(kube.BusOf(disk) == kubevirtv1.DiskBusSATA && custom.Logical != 512, "sata has only logical blocks of 512 bytes; write that for disk %q", disk.Name)
	}
}
