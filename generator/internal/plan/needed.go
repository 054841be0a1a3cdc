package plan

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// remainingUse returns how a VM that is in a spec, and on the cluster after the sync, uses a Secret, a ConfigMap or a diskKey.
func (c *comparison) remainingUse(id kube.ID) *use {
	u := c.after.vms().users[id]
	if u != nil && u.vm.counterpart != nil && c.losesApplication(u.vm.counterpart) && c.isDeleted(u.vm.counterpart) {
		return nil
	}
	return u
}

// deletedWhileNeeded covers the deletions that leave a VM or disk without something. It returns nil for any other.
func (c *comparison) deletedWhileNeeded(o *object, path, what string) []Change {
	switch lost := o.supplies(); lost.Kind {
	case kindSecret, "ConfigMap":
		return c.deletedUnderVM(o, lost, path, what)
	case kindStorageClass:
		if d, found := c.after.firstDiskOf(o.Name); found {
			return []Change{change(o.ID, Manual, path, "%s, but %s is of this class, and mounts only while its driver runs; keep both, or first move every such disk", what, d.ID)}
		}
	}
	return nil
}

func (c *comparison) deletedUnderVM(o *object, lost kube.ID, path, what string) []Change {
	switch u, former := c.remainingUse(lost), c.before.vms().users[lost]; {
	case u != nil && !u.isOptional && !c.after.supplied()[lost]:
		return []Change{change(o.ID, Manual, path, "%s, but %s still names %s and cannot start without it; keep it, or make it by other means", what, u.vm.ID, lost)}
	case former != nil && !former.isOptional && former.vm.counterpart == nil && !c.isDeleted(former.vm):
		return []Change{change(o.ID, Delete, path, "%s, so %s, which stays, cannot start again once it stops", what, former.vm.ID)}
	}
	return nil
}

// supplies returns what a VM would name to use the object: the Secret that a controller makes from it, or else itself.
func (o *object) supplies() kube.ID {
	secret := kube.ID{GroupKind: schema.GroupKind{Kind: kindSecret}, Namespace: o.Namespace, Name: o.Name}
	switch o.Kind {
	case "ExternalSecret":
		target, _, _ := unstructured.NestedString(o.plain(), "spec", "target", "name")
		secret.Name = cmp.Or(target, o.Name)
		return secret
	case "SealedSecret":
		return secret
	}
	return o.ID
}

func (s *state) indexSupplied() map[kube.ID]bool {
	supplied := map[kube.ID]bool{}
	for _, o := range s.objects {
		supplied[o.supplies()] = true
	}
	return supplied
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
