package plan

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/bundle"
)

// remainingUse returns how a VM that is on the cluster after the sync, and in a spec, uses an old disk, Secret or ConfigMap.
func (c *comparison) remainingUse(o *object) *use {
	u := c.after.userOf(o)
	if u != nil && u.vm.counterpart != nil && c.losesApplication(u.vm.counterpart) && c.isDeleted(u.vm.counterpart) {
		return nil
	}
	return u
}

// deletedWhileNeeded covers the deletions that leave a VM or disk without something. It returns nil for any other.
func (c *comparison) deletedWhileNeeded(o *object, path, what string) []Change {
	switch u, former := c.remainingUse(o), c.before.userOf(o); {
	case o.Kind == kindStorageClass:
		if d, found := c.after.firstDiskOf(o.Name); found {
			return []Change{change(o.ID, Manual, path, "%s, but %s is of this class, and mounts only while its driver runs; keep both, or first move every such disk", what, d.ID)}
		}
	case u != nil && !c.after.hasMakerOf(o):
		return []Change{change(o.ID, Manual, path, "%s, but %s still names it and cannot start without it; keep it, or make it by other means", what, u.vm.ID)}
	case former != nil && former.vm.counterpart == nil && !c.isDeleted(former.vm):
		return []Change{change(o.ID, Delete, path, "%s, so %s, which stays, cannot start again once it stops", what, former.vm.ID)}
	}
	return nil
}

// hasMakerOf reports whether a controller will make the Secret from another object of its name.
func (s *state) hasMakerOf(secret *object) bool {
	return slices.ContainsFunc([]bundle.ID{{Group: "external-secrets.io", Kind: "ExternalSecret"}, {Group: "bitnami.com", Kind: "SealedSecret"}}, func(id bundle.ID) bool {
		id.Namespace, id.Name = secret.Namespace, secret.Name
		return s.byID[id] != nil
	})
}

func (s *state) firstDiskOf(class string) (disk, bool) {
	for _, o := range s.objects {
		var disks []disk
		if o.isDisk() {
			disks = []disk{standaloneDisk(o)}
		} else if o.Kind == kindVM {
			disks = ownedDisks(o)
		}
		if i := slices.IndexFunc(disks, func(d disk) bool { return d.claim().class == class }); i >= 0 {
			return disks[i], true
		}
	}
	return disk{}, false
}

// heirOf returns another VM of the new side that attaches one of an old VM's disks, or nil.
func (c *comparison) heirOf(vm *object) *object {
	for _, was := range c.before.vms().summaries[vm].uses {
		if u := c.after.vms().users[was.target]; u != nil && was.target.Kind == kindClaim && u.vm.counterpart == nil {
			return u.vm
		}
	}
	return nil
}
