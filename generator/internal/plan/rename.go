package plan

import (
	"fmt"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// With formerly and retired, a VM is deleted and made again as the same machine: under another name, or later.

// renamedAway describes the deletion of a VM that comes back under another name.
func (c *comparison) renamedAway(old *estate.Object, path string) Change {
	now := old.Renamed
	switch {
	case c.before.VM(old).IsHalted:
		return change(old.ID, Delete, path, "it is halted, and is renamed to %s", now.Name)
	case c.after.VM(now).IsHalted:
		return change(old.ID, Delete, path, "it is renamed to %s, which is halted, so the guest is shut down", now.Name)
	}
	return change(old.ID, Outage, path, "it is renamed to %s, which stops the guest until that has started; "+
		"to pick the time, commit the rename with runStrategy: Halted, and start it in a later commit", now.Name)
}

// renamedTo describes a new VM that was an old one. Its other edits would go unseen, as the two are different objects.
func (c *comparison) renamedTo(now *estate.Object) []Change {
	old, path := now.Renamed, pathOfRename(now)
	created := change(now.ID, Create, path, "it is %s under a new name%s", old.Name, newMACs(now))
	switch data := c.before.DataOf(old); {
	case data.HasKeys():
		created = change(now.ID, Manual, path, "the TPM and EFI state of %s cannot follow it to a new name, and may hold the keys to its disks; "+
			"keep the name, or first turn off encryption in the guest and commit firmware.persistent: false", old.ID)
	case len(data.Disks) > 0:
		created = change(now.ID, Manual, path, "%s owns %s, which cannot follow it to a new name; "+
			"first commit the disk without owned, and release it as the plan then says", old.ID, data.Disks[0].To)
	}
	hazards := c.explainHazards(old, now, c.hardwareHazards(old, now))
	return slices.Concat([]Change{created}, c.lostUUID(old, now, path), hazards, c.detachedDisks(old, now))
}

// retired describes the deletion of a VM that its spec keeps for later. That line is consent enough.
func (c *comparison) retired(old, kept *estate.Object, path string) []Change {
	stops := change(old.ID, Outage, path, "it is retired, which stops the guest and keeps its disks; "+
		"without that line it comes back%s", newMACs(kept))
	stops.Accepted = true
	return append(c.lostUUID(old, kept, path), stops)
}

// newMACs warns of the addresses that kubemacpool gave the old VM, and gives the next one anew.
func newMACs(now *estate.Object) string {
	cards := kube.ValueOf(estate.As[kubevirtv1.VirtualMachine](now).Spec.Template).Spec.Domain.Devices.Interfaces
	if slices.ContainsFunc(cards, func(card kubevirtv1.Interface) bool { return card.MacAddress == "" }) {
		return ", but a NIC without mac gets another address"
	}
	return ""
}

// lostUUID describes a VM with disks that would come back as a new machine.
func (c *comparison) lostUUID(old, now *estate.Object, path string) []Change {
	const harm = "so the guest takes itself for a new machine, and reruns first boot"
	switch was, is := fieldAt(old.Fields(), uuidField), fieldAt(now.Fields(), uuidField); {
	case len(attachments(c.before, old)) == 0, was != nil && was == is:
	case was != nil:
		return []Change{change(old.ID, Manual, path, "it comes back without its UUID, %s; write firmware.uuid: %v", harm, was)}
	// One that is written for the first time is taken to be the cluster's.
	case is == nil || now.Built == nil || !now.Origin().At("firmware").Has("uuid"):
		return []Change{change(old.ID, Manual, path, "its UUID was given by the cluster and goes with it, %s; "+
			"set firmware.uuid to what this prints", harm).run(printUUID(old.ID))}
	}
	return nil
}

// editedFormerly describes a VM that keeps its name, but no longer has what came from the name that it was created under.
func (c *comparison) editedFormerly(old, now *estate.Object, was, is untyped.Map) []Change {
	first := old.FirstName()
	if first == now.FirstName() || !differAt(was, is, uuidField, instance+"volumes", devices+"interfaces") {
		return nil
	}
	advice := "write formerly: " + first + " again"
	if first == old.Name {
		advice = "remove formerly"
	}
	return []Change{change(now.ID, Manual, c.blame(old, now, "").among("formerly"), "its disks, UUID and MACs come from the name %s, "+
		"and from its next restart it would be another machine, with those of %s; %s", first, now.FirstName(), advice)}
}

func pathOfRename(now *estate.Object) string {
	switch entry := now.Origin(); {
	case entry == nil:
		return ""
	case entry.Has("formerly"):
		return pathOf(entry.At("formerly"))
	default:
		return pathOf(entry)
	}
}

// indexNewVMs lists, under the identity of a VM with no name, the VMs of that namespace that were no other.
func (c *comparison) indexNewVMs() map[kube.ID][]*estate.Object {
	found := map[kube.ID][]*estate.Object{}
	for _, o := range c.after.Objects {
		if place := o.Sibling(o.GroupKind, ""); o.Is(kube.VirtualMachine) && o.Counterpart == nil && o.Renamed == nil {
			found[place] = append(found[place], o)
		}
	}
	return found
}

// howToKeepVM is the advice for a VM that leaves its spec.
func (c *comparison) howToKeepVM(old *estate.Object) string {
	const retire = "to retire it and keep its disks in git, leave it in the spec with retired: true"
	arrivals := c.newVMs()[old.Sibling(old.GroupKind, "")]
	line, next := "formerly: "+old.FirstName(), old.Tree.Counterpart.SpecOrNil()
	switch {
	case next != nil && old.Tree.IsWorkload() && pathOfNamespace(old, next) != "":
		return "no disk follows it to another namespace, so first commit runStrategy: Halted, and copy them with image: pvc://"
	case c.before.DataOf(old).Any() || old.Built != nil && old.Built.Handwritten:
		return "to retire it safely, commit runStrategy: Halted first"
	case len(arrivals) == 0:
		return retire
	case len(arrivals) == 1:
		return fmt.Sprintf("if %s is this VM under a new name, give it %s; %s", arrivals[0].Name, line, retire)
	case arrivals[0].Origin().Has("count"):
		return fmt.Sprintf("if it joins a group, write the group with instances and give its member %s; %s", line, retire)
	}
	return fmt.Sprintf("if a new VM is this one under another name, give that %s; %s", line, retire)
}
