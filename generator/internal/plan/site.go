package plan

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// source is where one side's spec describes an object. It is empty for a manifest.
type source struct {
	// root is the merged spec, entry the VM, pool or the like, and disk the entry's disk in question.
	root, entry, disk *document.Node
	patch             *document.Node
	handwritten       bool
}

// site is where to look for the spec field behind a change.
type site struct {
	was, is source
	// item is what $ stands for.
	item string
	// removedDisk is the path that a VM's disk would have had, when it is gone and there is no old spec to find it in.
	removedDisk string
}

// sourceOf finds the entry that holds all the fields behind an object: for a disk, Secret or Service, that is the VM.
func (s *state) sourceOf(o *object, volume string) source {
	if o == nil || o.built == nil {
		return source{}
	}
	found := source{root: s.specs[o.owner], entry: o.origin(), patch: nodeOf(o.built.PatchedBy), handwritten: o.built.Handwritten}
	switch {
	case found.handwritten:
		return found
	case o.isDisk() || o.Kind == kindSecret:
		if u := s.userOf(o); u != nil && u.vm.origin() != nil {
			found.entry, volume = u.vm.origin(), u.volume
		}
	case o.Kind == "Service":
		found.entry = cmp.Or(s.groups()[[2]string{o.owner, o.built.Group}], found.entry)
	}
	if o.Kind == kindVM || o.isDisk() {
		found.disk = diskNode(found.entry, volume)
	}
	return found
}

func (s *state) userOf(o *object) *use {
	if o.isDisk() {
		return s.vms().users[diskKey(o.ID)]
	}
	return s.vms().users[o.ID]
}

// diskNode returns the disk that a VM's volume comes from, or nil.
func diskNode(vm *document.Node, volume string) *document.Node {
	for _, entry := range vm.At("disks").Children {
		if cmp.Or(entry.At("name").Text, entry.Key) == volume {
			return entry
		}
	}
	if cmp.Or(vm.At("disk", "name").Text, "rootdisk") == volume {
		return vm.At("disk")
	}
	return nil
}

func (c *comparison) siteOf(old, now *object, item string) site {
	at := site{was: c.before.sourceOf(old, item), is: c.after.sourceOf(now, item), item: item}
	if old.Kind == kindVM && at.was.entry == nil && at.is.entry != nil && at.is.disk == nil && item != "" &&
		slices.ContainsFunc(c.before.vms().summaries[old].uses, func(u use) bool { return u.volume == item && !u.isFirstBoot }) {
		at.removedDisk = pathOf(at.is.entry) + ".disks." + item
	}
	return at
}

func (c *comparison) diskSite(old, now disk) site {
	sourceIn := func(s *state, d disk) source {
		if u := s.vms().users[diskKey(d.ID)]; u != nil && (d.holder.Kind == kindVM || d.holder.built == nil) {
			return s.sourceOf(u.vm, u.volume)
		}
		return s.sourceOf(d.holder, "")
	}
	return site{was: sourceIn(c.before, old), is: sourceIn(c.after, now)}
}

// primaryNetworkCause stands for the binding, in whichever VM, that asks for a primary user-defined network.
const primaryNetworkCause = "$primaryNetwork"

func (s source) primaryNetworkBinding() (binding *document.Node) {
	s.root.At("spec", "vms").Walk(func(n *document.Node) {
		if binding == nil && n.Key == "binding" && n.Text == spec.L2Bridge {
			binding = n
		}
	})
	return binding
}

// resolve returns the value of a cause: a dotted field of the entry, of its $disk, or after a slash, of the whole spec.
func (s source) resolve(cause, item string) *document.Node {
	if cause == primaryNetworkCause {
		return s.primaryNetworkBinding()
	}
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
	return start.At(keys...)
}

func (s site) blame(causes ...string) string { return s.blameField(nil, causes) }

// blameField returns the path of the spec field behind a change to an object's field, where that field was written.
func (s site) blameField(field, causes []string) string {
	switch {
	case s.is.entry == nil && s.was.entry == nil:
		return strings.Join(field, ".")
	case s.is.handwritten || s.is.entry == nil && s.was.handwritten:
		return resourcesPath
	case s.removedDisk != "":
		return s.removedDisk
	case len(field) > 0 && s.is.patch != nil && s.is.patch.At("patch").At(field...).Present():
		return pathOf(s.is.patch)
	}
	if path := s.editedCause(causes); path != "" {
		return path
	}
	bothKnown := s.was.entry != nil && s.is.entry != nil
	if patch := cmp.Or(s.is.patch, s.was.patch); patch != nil {
		if !bothKnown && causes == nil || bothKnown && firstEdit(s.was.patch.At(), s.is.patch.At()) != nil {
			return pathOf(patch)
		}
		// An object remembers only the last of its patches.
		if path := s.editedCause([]string{"patches", "/spec.patches"}); path != "" {
			return path
		}
	}
	side := s.is
	if side.entry == nil {
		side = s.was
	}
	// The cause lies in a named file, or there is no old spec to tell by.
	var unwritten *document.Node
	for _, cause := range causes {
		value := side.resolve(cause, s.item)
		if value != nil && value.Present() {
			return pathOf(value)
		}
		unwritten = cmp.Or(unwritten, value)
	}
	if bothKnown {
		unwritten = cmp.Or(firstEdit(s.was.entry, s.is.entry), unwritten)
	}
	return pathOf(cmp.Or(unwritten, side.entry))
}

// editedCause returns the path of the first cause that differs between the specs, or "".
func (s site) editedCause(causes []string) string {
	if s.was.entry == nil || s.is.entry == nil {
		return ""
	}
	for _, cause := range causes {
		was, is := s.was.resolve(cause, s.item).At(), s.is.resolve(cause, s.item).At()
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
