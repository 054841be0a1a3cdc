package plan

import (
	"fmt"
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
)

const (
	protection   = argocd.SyncOptions + ": Prune=false,Delete=false"
	protectFirst = "first commit the annotation " + protection
)

// dataKinds are the kinds whose deletion deletes disks, beside the disks themselves.
var dataKinds = []string{kindNamespace, "PersistentVolume", "StorageCluster"}

// deleted says what the deletion of an old object costs.
func (c *comparison) deleted(o *object) []Change {
	path, what := c.pathOfOld(o), c.deletion(o)
	isRecreated := o.counterpart != nil && !c.losesApplication(o)
	if changes := c.deletedMachines(o, path, what); changes != nil {
		return changes
	}
	switch {
	case o.Kind == kindVM:
		return c.deletedVM(o, path, what)
	case o.isDisk():
		return []Change{change(o.ID, DataLoss, path, "%s, and all data on the disk with it; %s", what, c.howToKeep(o))}
	case slices.Contains(dataKinds, o.Kind):
		return []Change{change(o.ID, DataLoss, path, "%s, and every disk in it; to keep it, %s on it", what, protectFirst)}
	case o.cascades() && o.app != nil && o.app.owner != o.owner:
		return []Change{change(o.ID, Outage, path, "%s, with every VM of %s that is not protected; to keep them, first commit a patch "+
			"in the Workload that gives this Application the annotation %s", what, o.owner, protection)}
	case isRecreated:
		return append([]Change{change(o.ID, Update, path, "%s", what)}, c.edited(o, o.counterpart)...)
	case o.application != nil && o.app == nil:
		return []Change{change(o.ID, Delete, path, "nothing prunes a root Application; deleting it deletes all that it still delivers and is not protected").
			run(oc.Delete(o.ID))}
	}
	if changes := c.deletedWhileNeeded(o, path, what); changes != nil {
		return changes
	}
	return []Change{change(o.ID, Delete, path, "%s", what)}
}

// deletion says how the object comes to be deleted.
func (c *comparison) deletion(o *object) string {
	switch now := o.counterpart; {
	case o.application == nil && c.isInDeletedNamespace(o):
		return "it is deleted with its Namespace"
	case c.losesApplication(o):
		return "its Cluster no longer lists its Workload, so it is deleted"
	case now != nil && now.app != nil && now.app.ID != o.app.ID:
		return fmt.Sprintf("it moves from Application %s to %s, so it may be deleted and made again", o.app.Name, now.app.Name)
	case now != nil:
		return fmt.Sprintf("it is deleted with Application %s, and made again when it is next applied", o.app.Name)
	case o.owner == "":
		return "no spec has it, so it is deleted once its manifest is pruned"
	}
	return "it is deleted"
}

func (c *comparison) howToKeep(o *object) string {
	switch {
	case c.isInDeletedNamespace(o):
		return "to keep it, keep the Namespace"
	case o.owner == "":
		return "to keep it, add it to the spec, or " + protectFirst + " on it"
	}
	return "to keep it, first commit it without retain: false"
}

func (c *comparison) deletedVM(o *object, path, what string) []Change {
	vm := as[kubevirtv1.VirtualMachine](o)
	advice := "to keep it running, " + protectFirst + " under its vmMetadata"
	if o.counterpart == nil {
		advice = "to retire it safely, commit runStrategy: Halted first" + renameAdvice(vm)
	}
	changes := []Change{change(o.ID, Outage, path, "%s, which stops the guest; %s", what, advice)}
	for _, disk := range ownedDisks(o) {
		changes = append(changes, change(disk.ID, DataLoss, path, "%s owns this disk, so its data is deleted with the VM; %s", o.ID, c.howToKeep(o)))
	}
	if kube.DataOf(vm, kube.FindNone).HasKeys() {
		changes = append(changes, change(o.ID, DataLoss, path,
			"its TPM and EFI state, with any disk keys in it, is deleted with the VM; %s", c.howToKeep(o)))
	}
	return changes
}

// replaced says what it costs that an edit is applied by force, or as a hook.
func replaced(o *object, path string) []Change {
	const how = "as a hook, or with Force=true,Replace=true, a sync deletes it and makes it again"
	switch {
	case o.isDisk() || slices.Contains(dataKinds, o.Kind) || o.Kind == kindVM && kube.DataOf(as[kubevirtv1.VirtualMachine](o), kube.FindNone).Any():
		return []Change{change(o.ID, DataLoss, path, "%s, without the data that it holds; remove that annotation", how)}
	case o.Kind == kindVM || o.Kind == kindMachineSet:
		return []Change{change(o.ID, Outage, path, "%s, which stops what runs on it; remove that annotation", how)}
	}
	return nil
}

// renameAdvice names what a VM must take along to come back as the same machine.
func renameAdvice(vm *kubevirtv1.VirtualMachine) string {
	if vm.Spec.Template == nil || len(vm.Spec.DataVolumeTemplates) > 0 {
		return ""
	}
	var keep, named []string
	for _, volume := range vm.Spec.Template.Spec.Volumes {
		if volume.DataVolume != nil {
			keep = append(keep, "dataVolume: "+volume.DataVolume.Name)
			named = append(named, "dataVolume: "+volume.DataVolume.Name+" for "+volume.Name)
		}
	}
	if len(keep) > 1 {
		keep = []string{"its disks' names (" + strings.Join(named, ", ") + ")"}
	}
	if firmware := vm.Spec.Template.Spec.Domain.Firmware; keep != nil && firmware != nil && firmware.UUID != "" {
		keep = append(keep, "firmware.uuid: "+string(firmware.UUID))
	}
	if keep == nil {
		return ""
	}
	return "; to rename it within its namespace, give the new VM " + strings.Join(keep, ", ")
}

// leftBehind describes an old object that stays on its cluster with nothing managing it.
func (c *comparison) leftBehind(o *object) []Change {
	path := c.pathOfOld(o)
	if o.isDisk() && o.counterpart == nil {
		if adopter := c.after.vms().templates[diskKey(o.ID)]; adopter != nil {
			return c.adoptedDisk(o, adopter)
		}
	}
	orphan := func(format string, args ...any) []Change {
		return []Change{change(o.ID, Orphan, path, format, args...).run(oc.Delete(o.ID))}
	}
	switch {
	case o.owner == "" && !c.isWithdrawn(o):
		return []Change{change(o.ID, NoEffect, path, "no spec has it and virtwave leaves it alone; keep its manifest, or list it under resources")}
	case changesCluster(o):
		return orphan("it stays on %s, and nothing of it is copied to the new cluster; when it is no longer needed, delete it there", serverOf(o.app))
	case o.lingers():
		return []Change{change(o.ID, NoEffect, path, "it stays, since Argo CD needs it to prune what it was for; after the sync, delete it").run(oc.Delete(o.ID))}
	case o.Kind == kindVM:
		danger := ""
		if heir := c.heirOf(o); heir != nil {
			danger = fmt.Sprintf(", on a disk that %s gets too, so commit runStrategy: Halted first", heir.ID)
		}
		return append(orphan("it is protected, so it stays and keeps running%s; to delete it, and any disks that it owns", danger), c.strandedDisks(o)...)
	case o.isDisk():
		if u := c.remainingUse(diskKey(o.ID)); u != nil {
			return []Change{change(o.ID, Orphan, path, "the disk stays and %s still uses it, but no spec manages it; nothing needs doing", u.vm.ID)}
		}
		return orphan("the disk stays with its data, unused; attach it again with dataVolume: %s, or when it is no longer needed, delete it", o.Name)
	case o.Kind == kindNamespace:
		return []Change{change(o.ID, Orphan, path, "it stays, with whatever is left in it; delete it by hand only when nothing in it is needed")}
	}
	return orphan("it stays, and nothing manages it any more; when it is no longer needed, delete it")
}

// handedOver describes an object that outlives a move between Applications.
func (c *comparison) handedOver(o *object) []Change {
	if o.app == nil || !leavesApplication(o) {
		return nil
	}
	return []Change{change(o.ID, Update, c.pathOfOld(o), "it leaves Application %s, and is not deleted on the way", o.app.Name)}
}
