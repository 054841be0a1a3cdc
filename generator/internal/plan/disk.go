package plan

import (
	"cmp"
	"reflect"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/plan/estate"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)

// disk is a DataVolume, whether it stands alone or in a VM's dataVolumeTemplates.
type disk struct {
	kube.ID
	// holder is the DataVolume itself, or the VM.
	holder *estate.Object
	spec   cdiv1.DataVolumeSpec
}

func standaloneDisk(o *estate.Object) disk {
	if o.Is(kube.Claim) {
		return disk{o.ID, o, cdiv1.DataVolumeSpec{PVC: &estate.As[corev1.PersistentVolumeClaim](o).Spec}}
	}
	return disk{o.ID, o, estate.As[cdiv1.DataVolume](o).Spec}
}

// ownedDisks returns a VM's dataVolumeTemplates, and none for any other object.
func ownedDisks(vm *estate.Object) (disks []disk) {
	// Decoding a VM is the dearest step of a plan, and most own nothing.
	if !vm.Is(kube.VirtualMachine) || !vm.Mentions("dataVolumeTemplates") {
		return nil
	}
	for _, template := range estate.As[kubevirtv1.VirtualMachine](vm).Spec.DataVolumeTemplates {
		disks = append(disks, disk{vm.Sibling(kube.DataVolume, template.Name), vm, template.Spec})
	}
	return disks
}

// diskIn returns the disk that an object is, or that it owns under the name.
func diskIn(holder *estate.Object, name string) disk {
	for _, owned := range ownedDisks(holder) {
		if owned.Name == name {
			return owned
		}
	}
	return standaloneDisk(holder)
}

// ownerIn returns the VM that has the disk among its dataVolumeTemplates, or nil.
func ownerIn(side *estate.Estate, id kube.ID) *estate.Object {
	for _, o := range side.Suppliers(id) {
		if o.Is(kube.VirtualMachine) && o.Cluster == id.Cluster && id.IsDisk() {
			return o
		}
	}
	return nil
}

func isGrowth(o *estate.Object) bool { return o != nil && o.IsGrowth }

// findClaim returns the claim of a disk's name that the side makes itself, or nil.
func findClaim(side *estate.Estate, id kube.ID) *estate.Object {
	if o := side.Find(id.Underlying()); !isGrowth(o) {
		return o
	}
	return nil
}

// findDisk returns the disk with the name of a DataVolume, owned or not.
func findDisk(side *estate.Estate, id kube.ID) (disk, bool) {
	if holder := cmp.Or(side.Find(id), findClaim(side, id)); holder != nil {
		return standaloneDisk(holder), true
	}
	if vm := ownerIn(side, id); vm != nil {
		return diskIn(vm, id.Name), true
	}
	return disk{}, false
}

// original returns the claim that the disk is a clone of, or nil.
func (d disk) original() *kube.ID {
	source := kube.ValueOf(d.spec.Source).PVC
	if source == nil {
		return nil
	}
	id := d.Sibling(kube.Claim, source.Name)
	id.Namespace = cmp.Or(source.Namespace, id.Namespace)
	return &id
}

// hasSourceOf reports whether two disks are filled in the same way, whatever they ask of their storage.
func (d disk) hasSourceOf(other disk) bool {
	filling := func(d disk) cdiv1.DataVolumeSpec {
		if ref := d.spec.SourceRef; ref != nil && ref.Namespace == nil {
			d.spec.SourceRef = &cdiv1.DataVolumeSourceRef{Kind: ref.Kind, Name: ref.Name, Namespace: &d.Namespace}
		}
		d.spec.PVC, d.spec.Storage, d.spec.ContentType = nil, nil, cmp.Or(d.spec.ContentType, cdiv1.DataVolumeKubeVirt)
		return d.spec
	}
	return reflect.DeepEqual(filling(d), filling(other))
}

// claim is what a disk asks of its storage, under either of CDI's two spellings.
type claim struct {
	size                      resource.Quantity
	class, access, volumeMode string
}

func (d disk) claim() *claim {
	storage := kube.StorageOf(d.spec)
	asked := &claim{size: storage.Resources.Requests[corev1.ResourceStorage], class: *cmp.Or(storage.StorageClassName, new(""))}
	if storage.VolumeMode != nil {
		asked.volumeMode = string(*storage.VolumeMode)
	} else if d.spec.PVC != nil {
		asked.volumeMode = string(corev1.PersistentVolumeFilesystem)
	}
	for _, mode := range slices.Sorted(slices.Values(storage.AccessModes)) {
		if asked.access != "" {
			asked.access += " and "
		}
		asked.access += string(mode)
	}
	return asked
}

// fillingCauses are the fields that say how a new disk is filled.
var fillingCauses = []string{
	"$disk.image", "image", "$disk.upload", "$disk.pullMethod", "$disk.importSecret", "$disk.certConfigMap", "$disk.preallocation",
}

// editedDisk compares two specs of one disk. The cluster never applies such an edit by itself.
func (c *comparison) editedDisk(old, now disk) []Change {
	var changes []Change
	at := c.blameDisk(old, now)
	was, is := old.claim(), now.claim()
	for _, fixed := range []struct {
		name, was, is string
		// mayBeUnsaid is set where a disk that exists is as good as one made without the field.
		mayBeUnsaid bool
		fields      []string
	}{
		{"storage class", was.class, is.class, false, []string{"$disk.storageClass", "/spec.cluster"}},
		{"access mode", was.access, is.access, true, []string{"$disk.accessMode", "liveMigration"}},
		{"volume mode", was.volumeMode, is.volumeMode, true, []string{"$disk.volumeMode", "$disk.api"}},
	} {
		switch {
		case fixed.was == fixed.is:
		case fixed.is == "" && fixed.mayBeUnsaid && now.Is(kube.DataVolume):
			changes = append(changes, change(now.ID, NoEffect, at.among(fixed.fields...), "the disk exists and keeps its %s, %s", fixed.name, fixed.was))
		default:
			changes = append(changes, change(now.ID, Rejected, at.among(fixed.fields...),
				"a disk's %s cannot change (%s to %s); undo that, or give the disk a new dataVolume name and image: pvc://%s/%s to copy it",
				fixed.name, cmp.Or(fixed.was, "the default"), cmp.Or(fixed.is, "the default"), cmp.Or(now.Namespace, "NAMESPACE"), now.Name))
		}
	}
	if was.size.Cmp(is.size) != 0 {
		changes = append(changes, c.resized(old, now, at.among("$disk.size")))
	}
	if !old.hasSourceOf(now) {
		changes = append(changes, change(now.ID, NoEffect, at.among(fillingCauses...),
			"the disk exists and keeps its content; to re-image it, give it a new dataVolume name"))
	}
	if holder := now.holder; len(changes) > 0 && holder.Is(kube.DataVolume) && holder.App != nil && !holder.IsIgnored("/spec") {
		return []Change{change(now.ID, Rejected, changes[0].Path, "CDI refuses any edit to a DataVolume's spec, and %s "+
			"does not ignore it; undo that, or the patch to the Application's syncOptions or ignoreDifferences", holder.App.ID)}
	}
	return changes
}

// editedOwnedDisks follows the dataVolumeTemplates of a VM that stays.
func (c *comparison) editedOwnedDisks(old, now *estate.Object) []Change {
	var changes []Change
	kept := ownedDisks(now)
	for _, was := range ownedDisks(old) {
		if i := slices.IndexFunc(kept, func(d disk) bool { return d.ID == was.ID }); i >= 0 {
			changes = append(changes, c.editedDisk(was, kept[i])...)
		} else if released := c.releasedDisk(was); released != nil {
			changes = append(changes, released...)
		} else if need := c.needOfDisk(was.ID, nil); need != "" {
			changes = append(changes, change(was.ID, Orphan, c.pathOfOldDisk(was),
				"the disk stays until %s is deleted and takes it along; %s", old.ID, need))
		} else {
			changes = append(changes, change(was.ID, Orphan, c.pathOfOldDisk(was),
				"the disk stays, unused, until %s is deleted and takes it along; %s", old.ID, c.whenToDelete(was.ID)).
				run(oc.Delete(was.ID)))
		}
	}
	return append(changes, c.newOwnedDisks(now)...)
}

// releasedDisk describes a disk that leaves a VM's templates and is still wanted. KubeVirt leaves its owner reference in place.
func (c *comparison) releasedDisk(was disk) []Change {
	now, isRendered := findDisk(c.after, was.ID)
	if !isRendered && c.after.FirstVMUsing(was.ID) == nil {
		return nil
	}
	if !isRendered {
		now = was
	}
	release := change(was.ID, Manual, c.blameDisk(was, now).among("$disk.owned", "$disk.dataVolume", "$disk.claim"),
		"%s goes on owning the disk, and would take it along if deleted; after the sync, release it", was.holder.ID).
		run(oc.Release(was.ID))
	return append([]Change{release}, c.editedDisk(was, now)...)
}

// adoptedDisk describes a disk that stays and joins a VM's templates.
func (c *comparison) adoptedDisk(o, vm *estate.Object) []Change {
	was := standaloneDisk(o)
	now, _ := findDisk(c.after, o.ID)
	adoption := change(o.ID, Update, c.blameDisk(was, now).among("$disk.owned"), "%s adopts the disk, which from then on is deleted with the VM", vm.ID)
	return append([]Change{adoption}, c.editedDisk(was, now)...)
}
