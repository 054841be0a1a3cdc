package plan

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// bootHazard looks for a VM that stops booting from its system, and gets no other.
func (e vmEdit) bootHazard() []hazard {
	was, is := e.had.system(), e.has.system()
	if was.claim == "" || is.name == was.name && e.liveDisksOf(e.now).isMigrated(was.name) {
		return nil
	}
	_, isAttached := e.has.diskOn(was.claim)
	_, wasAttached := e.had.diskOn(is.claim)
	field, causes := devices+"disks."+orderKey, []string{"$disk.bootOrder", "$disk.order", "disk", "disks", "networks", "cloudInitDisk"}
	switch isBlank := e.isNewBlankDisk(e.now.Sibling(kube.DataVolume, is.claim)); {
	case isBlank && is.name == was.name && !e.has.bootsElsewhere:
		return risk(instance+"volumes."+is.name, is.name, []string{"$disk.dataVolume", "$disk"},
			"from its next restart it boots from %s, which is blank unless KubeVirt has copied the old disk while it ran; "+
				"give that disk an image", is.claim)
	case !isAttached, is.isContainerDisk, is.claim != "" && !wasAttached && !isBlank:
		return nil
	case is.name == was.name:
		return risk(instance+"volumes."+is.name, is.name, swapCauses,
			"from its next restart it boots from %s, which was not its boot disk; "+
				"undo that, unless a system is installed there", is.claim)
	}
	return risk(field, cmp.Or(is.name, was.name), causes, "from its next restart it no longer boots from %s, "+
		"since the firmware tries only what has a bootOrder, or else the first disk; "+
		"unless it is to boot from something else, give that disk a bootOrder", was.claim)
}

func (c *comparison) isNewBlankDisk(id kube.ID) bool {
	_, existed := findDisk(c.before, id)
	d, _ := findDisk(c.after, id)
	return !existed && d.spec.Source != nil && d.spec.Source.Blank != nil
}

func (e vmEdit) diskHazards() (hazards []hazard) {
	userData, _ := firstBootText(e.old, e.before, kube.UserData)
	for _, was := range e.had.disks {
		switch is, stays := e.has.diskOn(was.claim); {
		case !stays:
		case was == e.had.system() && is.isReadOnly && !was.isReadOnly:
			hazards = append(hazards, risk(devices+"disks."+is.name+".disk", is.name, []string{"$disk.readOnly"},
				"its boot disk becomes read-only, and from its next restart a system that writes to it does not boot; "+
					"undo that, unless it was built to run so")...)
		case !e.had.isWindows:
			hazards = append(hazards, e.mountHazard(was, is, userData)...)
		// Windows finds a volume by what is written on it, and needs a driver before it has booted only for this one.
		case was == e.had.system() && was.bus != is.bus && (is.bus == virtio || is.bus == scsi):
			hazards = append(hazards, risk(devices+"disks."+is.name+".disk", is.name, busCauses,
				"its boot disk's bus changes from %s to %s, and from its next restart Windows does not boot unless it has loaded "+
					"that driver; first install the virtio drivers, and restart with a spare disk on %[2]s", shown(was.bus), is.bus)...)
		}
	}
	return hazards
}

var busCauses = []string{"$disk.bus", "$disk.device", "preference", "os"}

// mountHazard is for a disk that gets another name under /dev.
func (e vmEdit) mountHazard(was, is guestDisk, userData string) []hazard {
	const (
		harm   = "so from its next restart a guest that mounts it that way may not finish booting"
		byUUID = "or first mount it by UUID in the guest"
	)
	field, device := devices+"disks."+is.name, e.had.linuxName(was)
	isNamedByID := was.serial != "" && slices.ContainsFunc(strings.Fields(userData), func(word string) bool {
		_, id, _ := strings.Cut(word, "/dev/disk/by-id/")
		return strings.Contains(id, was.serial)
	})
	switch {
	case was.serial != "" && is.isLUN && !was.isLUN:
		return risk(field+".serial", is.name, []string{"$disk.device"},
			"as a LUN, %s loses the serial by which it is under /dev/disk/by-id, %s; undo that, %s", was.claim, harm, byUUID)
	case was.serial != "" && was.serial != is.serial:
		return risk(field+".serial", is.name, []string{"$disk.serial", "$disk.name", "disks"},
			"%s loses the serial by which it is under /dev/disk/by-id, %s; write serial: %s, %s", was.claim, harm, was.serial, byUUID)
	case was.bus == "" || is.bus == "":
	case isNamedByID && was.bus != is.bus:
		return risk(field+".disk", is.name, busCauses, "%s moves from %s to %s, and loses the name under /dev/disk/by-id that "+
			"its first-boot data has, %s; undo that, %s", was.claim, was.bus, is.bus, harm, byUUID)
	case device != "" && device != e.has.linuxName(is) && namesDisk(userData, device):
		return risk(field+".disk", is.name, slices.Concat(busCauses, []string{"disks", "cloudInitDisk"}),
			"%s is no longer /dev/%s, as its first-boot data has it, %s; keep the disks' order and buses, %s", was.claim, device, harm, byUUID)
	}
	return nil
}

// namesDisk reports whether the text has a device such as vdb, or one of its partitions. cloud-init takes it without /dev too.
func namesDisk(text, device string) bool {
	isShortName := func(word string) bool { return strings.TrimRight(word, "0123456789") == device }
	return strings.Contains(text, "/dev/"+device) || slices.ContainsFunc(wordsOf(text), isShortName)
}
