package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// hazard is an edit to a VM that KubeVirt refuses, or that its installed guest may not survive.
// No rule by field can tell, since it may come from several fields or from the preference.
type hazard struct {
	outcome
	// field is the part of the VM that it is about, whose differences need no other line.
	field string
	// item is the disk or NIC in question, and causes are as a fieldRule has them.
	item   string
	causes []string
}

func risk(field, item string, causes []string, format string, args ...any) []hazard {
	return []hazard{{outcome{Manual, fmt.Sprintf(format, args...)}, field, item, causes}}
}

// vmEdit is two versions of a VM that both have a template.
type vmEdit struct {
	*comparison
	old, now *estate.Object
	was, is  kubevirtv1.VirtualMachineSpec
	had, has guest
}

// hardwareFields are those that a hazard can come from. Most edits touch none, and need not decode the VM.
var hardwareFields = []string{
	"spec.preference", instance + "architecture", instance + "volumes", instance + "networks",
	domain + "machine", domain + "firmware", devices + "disks", devices + "interfaces",
}

func (c *comparison) hardwareHazards(old, now *estate.Object) []hazard {
	e := vmEdit{comparison: c, old: old, now: now}
	e.was, e.is = estate.As[kubevirtv1.VirtualMachine](old).Spec, estate.As[kubevirtv1.VirtualMachine](now).Spec
	if e.was.Template == nil || e.is.Template == nil {
		return nil
	}
	had, has := e.preferences()
	if old.IsPlain() {
		// An export shows what the cluster filled in, which an apply leaves alone.
		e.is.Template.Spec.Architecture = cmp.Or(e.is.Template.Spec.Architecture, e.was.Template.Spec.Architecture)
	}
	e.had, e.has = guestOf(&e.was.Template.Spec, had), guestOf(&e.is.Template.Spec, has)
	if e.had.architecture != e.has.architecture {
		return e.architectureHazard()
	}
	if !e.keepsSystem() {
		return e.bootHazard()
	}
	e.had.isWindows = e.had.isWindows || e.hasWindowsImage()
	return slices.Concat(e.firmwareHazard(), e.diskHazards(), e.nicHazards())
}

// keepsSystem reports whether the VM goes on booting from a disk that keeps what was installed on it.
func (e vmEdit) keepsSystem() bool {
	claim := e.had.system().claim
	return claim != "" && slices.ContainsFunc(e.has.bootDisks, func(d guestDisk) bool { return d.claim == claim })
}

// hasWindowsImage goes by the names of the golden images, such as win11 and win2k22.
func (e vmEdit) hasWindowsImage() bool {
	d, _ := findDisk(e.before, e.old.Sibling(kube.DataVolume, e.had.system().claim))
	return d.spec.SourceRef != nil && strings.HasPrefix(d.spec.SourceRef.Name, "win")
}

func (e vmEdit) architectureHazard() []hazard {
	was, is := e.had.architecture, e.has.architecture
	what := fmt.Sprintf("its architecture changes from %s to %s", was, is)
	found := hazard{field: instance + "architecture", causes: []string{"architecture", "machineType"}}
	// KubeVirt fills in a machine type only where there is none, and an apply removes only one that was written.
	had := machineTypeOf(&e.was.Template.Spec)
	switch keepsType := machineTypeOf(&e.is.Template.Spec) == "" && (had == "" || e.old.IsPlain()); {
	// A VM that is renamed, retired or brought back is made anew.
	case keepsType && e.now.Counterpart != nil:
		found.outcome = outcome{Rejected, fmt.Sprintf("%s, which KubeVirt refuses, since the VM keeps the machine type %s that it was "+
			"given; undo that, or also set machineType: %s and give it a disk for %s, with a new dataVolume name",
			what, cmp.Or(had, kube.MachineType(was)), kube.MachineType(is), is)}
	case e.keepsSystem():
		found.outcome = outcome{Manual, fmt.Sprintf("%s, and what is installed on its disk no longer boots; "+
			"undo that, or give it a disk for %s, with a new dataVolume name", what, is)}
	default:
		return nil
	}
	return []hazard{found}
}

// shown names a value of a guest.
func shown(value string) string { return cmp.Or(value, "its preference's") }

func (e vmEdit) firmwareHazard() []hazard {
	was, is := e.had.firmware, e.has.firmware
	harm := "a guest that was installed for the one may not boot with the other"
	switch {
	// Most preferences are for guests that boot either way.
	case was == is, was == spec.BootBIOS && is == "":
		return nil
	case was == spec.BootEFI && is == spec.BootSecure:
		harm = "a boot loader, kernel or driver that is not signed no longer loads"
	case was == spec.BootSecure && is == spec.BootEFI && e.before.DataOf(e.old).TPM:
		harm = "its TPM no longer gives out disk keys that were sealed under secure boot"
	case was == spec.BootSecure && is == spec.BootEFI:
		return nil
	}
	undo := "undo that"
	if was != "" {
		undo = "write firmware.boot: " + was
	}
	return risk(domain+"firmware.bootloader", "", []string{"firmware.boot", "firmware.bootloader", "preference", "os"},
		"its firmware changes from %s to %s, and from its next restart %s; %s, or first make sure that the guest is ready for it",
		shown(was), shown(is), harm, undo)
}

func (c *comparison) explainHazards(old, now *estate.Object, hazards []hazard) (changes []Change) {
	for _, h := range hazards {
		path := c.blame(old, now, h.item).forField(strings.Split(h.field, "."), h.causes)
		changes = append(changes, change(now.ID, h.effect, path, "%s", h.note))
	}
	return changes
}

// wordsOf splits first-boot data so that a device's name, such as eth0, stands alone.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '/' })
}
