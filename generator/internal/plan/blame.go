package plan

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// specPart is where one side's spec describes an object. It is empty for a manifest.
type specPart struct {
	// root is the merged spec, entry the VM, pool or the like, and disk the entry's disk in question.
	root, entry, disk *document.Node
	patch             *document.Node
	labels            map[string]diag.Locator
	handwritten       bool
}

// blame finds the spec field behind a change, by looking at what differs between two parts of specs.
type blame struct {
	was, is specPart
	// item is what $ stands for.
	item string
	// removedDisk is the path that a VM's disk would have had, when it is gone and there is no old spec to find it in.
	removedDisk string
}

// partOf finds the entry that holds all the fields behind an object: for a disk, Secret or Service, that is the VM.
func partOf(side *estate.Estate, o *estate.Object, volume string) specPart {
	if o == nil || o.Built == nil {
		return specPart{}
	}
	found := specPart{
		root: o.Tree.Spec, entry: o.Origin(), patch: estate.NodeOf(o.Built.PatchedBy),
		labels: o.Built.LabelOrigins, handwritten: o.Built.Handwritten,
	}
	switch {
	case found.handwritten:
		return found
	case o.IsDisk() || o.Is(kube.Secret):
		if use := cmp.Or(side.FirstVMUsing(o.ID), side.RetiredUse(o.ID)); use != nil && use.By.Origin() != nil {
			found.entry, volume = use.By.Origin(), use.Volume
		}
	case o.Is(kube.Service):
		found.entry = cmp.Or(o.Tree.VMEntry(o.Built.Group), found.entry)
	}
	if o.Is(kube.VirtualMachine) || o.IsDisk() {
		found.disk = spec.DiskAt(found.entry, volume)
	}
	return found
}

// blame looks at two versions of an object. item is the volume, NIC or other key in question, if any.
func (c *comparison) blame(old, now *estate.Object, item string) blame {
	b := blame{was: partOf(c.before, old, item), is: partOf(c.after, now, item), item: item}
	isItem := func(use estate.Use) bool { return use.Volume == item && !use.FirstBoot }
	if old.Is(kube.VirtualMachine) && b.was.entry == nil && b.is.entry != nil && b.is.disk == nil && item != "" &&
		slices.ContainsFunc(c.before.References(old), isItem) {
		b.removedDisk = pathOf(b.is.entry) + ".disks." + item
	}
	return b
}

func (c *comparison) blameDisk(old, now disk) blame {
	partIn := func(side *estate.Estate, d disk) specPart {
		if use := side.FirstVMUsing(d.ID); use != nil && (d.holder.Is(kube.VirtualMachine) || d.holder.Built == nil) {
			return partOf(side, use.By, use.Volume)
		}
		if side == c.before && !d.holder.Tree.IsOld {
			return specPart{}
		}
		return partOf(side, d.holder, "")
	}
	return blame{was: partIn(c.before, old), is: partIn(c.after, now)}
}

// resolve returns the value of a cause: a dotted field of the entry, of its $disk, or after a slash, of the whole spec.
// Among its keys, $ is the item and * a mapping's only key.
func (s specPart) resolve(cause, item string) *document.Node {
	keys, start := strings.Split(cause, "."), s.entry
	if first, isAbsolute := strings.CutPrefix(keys[0], "/"); isAbsolute {
		keys[0], start = first, s.root
	} else if keys[0] == "$disk" {
		keys, start = keys[1:], s.disk
	}
	if start == nil {
		return nil
	}
	if i := slices.Index(keys, "$"); i >= 0 {
		keys[i] = item
	}
	if i := slices.Index(keys, "*"); i >= 0 && len(start.At(keys[:i]...).Children) > 0 {
		keys[i] = start.At(keys[:i]...).Children[0].Key
	}
	return start.At(keys...)
}

// among returns the path of the one of the causes that changed.
func (b blame) among(causes ...string) string { return b.forField(nil, causes) }

// forField returns the path of the spec field behind a change to an object's field, where that field was written.
func (b blame) forField(field, causes []string) string {
	switch {
	case b.is.entry == nil && b.was.entry == nil:
		return strings.Join(field, ".")
	case b.is.handwritten || b.is.entry == nil && b.was.handwritten:
		return resourcesPath
	case b.removedDisk != "":
		return b.removedDisk
	case len(field) > 0 && b.is.patch != nil && b.is.patch.At("patch").At(field...).Present():
		return pathOf(b.is.patch)
	}
	if len(field) == 3 && field[1] == "labels" {
		if origin := cmp.Or(b.is.labels[field[2]], b.was.labels[field[2]]); origin != nil {
			return origin.Location().Path
		}
	}
	if path := b.editedCause(causes); path != "" {
		return path
	}
	bothKnown := b.was.entry != nil && b.is.entry != nil
	if patch := cmp.Or(b.is.patch, b.was.patch); patch != nil {
		if !bothKnown && causes == nil || bothKnown && firstEdit(b.was.patch.At(), b.is.patch.At()) != nil {
			return pathOf(patch)
		}
		// An object remembers only the last of its patches.
		if path := b.editedCause([]string{"patches", "/spec.patches"}); path != "" {
			return path
		}
	}
	side := b.is
	if side.entry == nil {
		side = b.was
	}
	// The cause lies in a named file, or there is no old spec to tell by.
	var unwritten *document.Node
	for _, cause := range causes {
		value := side.resolve(cause, b.item)
		if value != nil && value.Present() {
			return pathOf(value)
		}
		unwritten = cmp.Or(unwritten, value)
	}
	if bothKnown {
		unwritten = cmp.Or(firstEdit(b.was.entry, b.is.entry), unwritten)
	}
	return pathOf(cmp.Or(unwritten, side.entry))
}

// editedCause returns the path of the first cause that differs between the specs, or "".
func (b blame) editedCause(causes []string) string {
	if b.was.entry == nil || b.is.entry == nil {
		return ""
	}
	for _, cause := range causes {
		was, is := b.was.resolve(cause, b.item).At(), b.is.resolve(cause, b.item).At()
		if edit := firstEdit(was, is); edit != nil {
			// A mapping may be merged from several places, so climb back from the entry that changed.
			key := is.Key
			if !is.Present() {
				key = was.Key
			}
			for edit.Key != key && edit.Parent() != nil {
				edit = edit.Parent()
			}
			return pathOf(edit)
		}
	}
	return ""
}

// firstEdit returns the first value that differs: the new one, or the old one if it was removed.
func firstEdit(was, is *document.Node) *document.Node {
	switch {
	case !is.Present() && was.Present():
		return was
	case was.Kind != is.Kind || was.Text != is.Text:
		return is
	}
	earlier := make(map[string]*document.Node, len(was.Children))
	for _, child := range was.Children {
		earlier[child.Key] = child
	}
	for _, child := range is.Children {
		if edit := firstEdit(earlier[child.Key].At(), child); edit != nil {
			return edit
		}
		delete(earlier, child.Key)
	}
	for _, child := range was.Children {
		if earlier[child.Key] != nil {
			return child
		}
	}
	return nil
}

const resourcesPath = "spec.resources"

func pathOf(n *document.Node) string { return n.Location().Path }
