package plan

import (
	"fmt"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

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

// renamedTo describes a new VM that was an old one.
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
	return append(c.succeeded(old, now, path), created)
}

// editedFormerly describes a VM that no longer has what came from the name that it was created under.
func (c *comparison) editedFormerly(old, now *estate.Object, was, is untyped.Map) []Change {
	if !old.HasFormerly() && !now.HasFormerly() {
		return nil
	}
	first := old.FirstName()
	if first == now.FirstName() || !differAt(was, is, uuidField, instance+"volumes", devices+"interfaces") {
		return nil
	}
	advice := "write formerly: " + first + " again"
	if !old.HasFormerly() {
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
	arrivals, next := c.newVMs()[old.Sibling(old.GroupKind, "")], old.Tree.Counterpart.SpecOrNil()
	line, retire := "formerly: "+old.FirstName(), "to retire it and keep its disks in git, leave it in the spec with retired: true"
	if old.Tree.Counterpart != nil && next == nil {
		retire = "rendered objects do not show retired: true, so if its spec has that, use --allow"
	}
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
