package plan

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)

// disk is a DataVolume, whether it stands alone or in a VM's dataVolumeTemplates.
type disk struct {
	kube.ID
	// holder is the DataVolume itself, or the VM.
	holder *object
	spec   cdiv1.DataVolumeSpec
}

func dataVolumeID(namespace, name string) kube.ID {
	return kube.ID{GroupKind: schema.GroupKind{Group: cdiv1.SchemeGroupVersion.Group, Kind: kindDataVolume}, Namespace: namespace, Name: name}
}

func standaloneDisk(o *object) disk {
	if o.Kind == kindClaim {
		return disk{o.ID, o, cdiv1.DataVolumeSpec{PVC: &as[corev1.PersistentVolumeClaim](o).Spec}}
	}
	return disk{o.ID, o, as[cdiv1.DataVolume](o).Spec}
}

func ownedDisks(vm *object) []disk {
	// Decoding a VM is the dearest step of a plan, and most own nothing.
	if !bytes.Contains(vm.encoded, []byte(`"dataVolumeTemplates"`)) {
		return nil
	}
	var disks []disk
	for _, template := range as[kubevirtv1.VirtualMachine](vm).Spec.DataVolumeTemplates {
		disks = append(disks, disk{dataVolumeID(vm.Namespace, template.Name), vm, template.Spec})
	}
	return disks
}

// findDisk returns the disk of that name, owned or not.
func (s *state) findDisk(id kube.ID) (disk, bool) {
	if o := cmp.Or(s.byID[id], s.byID[diskKey(id)]); o != nil {
		return standaloneDisk(o), true
	}
	if vm := s.vms().templates[diskKey(id)]; vm != nil {
		disks := ownedDisks(vm)
		return disks[slices.IndexFunc(disks, func(d disk) bool { return d.Name == id.Name })], true
	}
	return disk{}, false
}

// claim is what a disk asks of its storage, under either of CDI's two spellings.
type claim struct {
	size                      resource.Quantity
	class, access, volumeMode string
}

func (d disk) claim() claim {
	storage := kube.StorageOf(d.spec)
	asked := claim{size: storage.Resources.Requests[corev1.ResourceStorage], class: *cmp.Or(storage.StorageClassName, new(""))}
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

// editedDisk compares two specs of one disk. The cluster never applies such an edit by itself.
func (c *comparison) editedDisk(old, now disk) []Change {
	var changes []Change
	at := c.diskSite(old, now)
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
		case fixed.is == "" && fixed.mayBeUnsaid && now.Kind == kindDataVolume:
			changes = append(changes, change(now.ID, NoEffect, at.blame(fixed.fields...), "the disk exists and keeps its %s, %s", fixed.name, fixed.was))
		default:
			changes = append(changes, change(now.ID, Rejected, at.blame(fixed.fields...),
				"a disk's %s cannot change (%s to %s); undo that, or give the disk a new dataVolume name and image: pvc://%s/%s to copy it",
				fixed.name, cmp.Or(fixed.was, "the default"), cmp.Or(fixed.is, "the default"), cmp.Or(now.Namespace, "NAMESPACE"), now.Name))
		}
	}
	if was.size.Cmp(is.size) != 0 {
		changes = append(changes, resized(now, was.size, is.size, at.blame("$disk.size")))
	}
	old.spec.PVC, old.spec.Storage, now.spec.PVC, now.spec.Storage = nil, nil, nil, nil
	if !reflect.DeepEqual(withSourceNamespace(old), withSourceNamespace(now)) {
		changes = append(changes, change(now.ID, NoEffect, at.blame("$disk.image", "image"),
			"the disk exists and keeps its content; to re-image it, give it a new dataVolume name"))
	}
	return changes
}

func withSourceNamespace(d disk) cdiv1.DataVolumeSpec {
	if ref := d.spec.SourceRef; ref != nil && ref.Namespace == nil {
		d.spec.SourceRef = &cdiv1.DataVolumeSourceRef{Kind: ref.Kind, Name: ref.Name, Namespace: &d.Namespace}
	}
	d.spec.ContentType = cmp.Or(d.spec.ContentType, cdiv1.DataVolumeKubeVirt)
	return d.spec
}

func resized(d disk, was, is resource.Quantity, path string) Change {
	switch {
	case is.IsZero():
		return change(d.ID, NoEffect, path, "the disk exists and keeps its %s", &was)
	case is.Cmp(was) < 0:
		return change(d.ID, Rejected, path, "a disk cannot shrink (%s to %s); write %s again, or add a smaller disk and copy the data in the guest", &was, &is, &was)
	case d.Kind == kindClaim:
		return change(d.ID, Update, path, "the claim grows from %s to %s, if its class allows expansion", &was, &is)
	}
	from := was.String()
	if was.IsZero() {
		from = "its source's size"
	}
	patch := fmt.Sprintf(`{"spec":{"resources":{"requests":{"storage":%q}}}}`, &is)
	return change(d.ID, Manual, path, "a sync does not grow a disk (%s to %s); if its class allows expansion, grow its claim", from, &is).
		run(oc.Command([]string{"oc", "patch", "pvc"}, d.ID, "--type", "merge", "-p", patch))
}

// editedOwnedDisks follows the dataVolumeTemplates of a VM that stays.
func (c *comparison) editedOwnedDisks(old, now *object) []Change {
	var changes []Change
	kept := ownedDisks(now)
	for _, was := range ownedDisks(old) {
		if i := slices.IndexFunc(kept, func(d disk) bool { return d.ID == was.ID }); i >= 0 {
			changes = append(changes, c.editedDisk(was, kept[i])...)
		} else if released := c.releasedDisk(was); released != nil {
			changes = append(changes, released...)
		} else {
			changes = append(changes, change(was.ID, Orphan, c.pathOfOldDisk(was),
				"the disk stays, unused, until %s is deleted and takes it along; to delete it sooner", old.ID).run(oc.Delete(was.ID)))
		}
	}
	return append(changes, c.newOwnedDisks(now)...)
}

// strandedDisks covers the disks of a VM that stays behind, where the new side wants them.
func (c *comparison) strandedDisks(vm *object) []Change {
	var changes []Change
	for _, was := range ownedDisks(vm) {
		if vm.counterpart == nil {
			changes = append(changes, c.releasedDisk(was)...)
		}
	}
	return changes
}

// releasedDisk describes a disk that leaves a VM's templates and is still wanted. KubeVirt leaves its owner reference in place.
func (c *comparison) releasedDisk(was disk) []Change {
	now, isRendered := c.after.findDisk(was.ID)
	if !isRendered && c.after.vms().users[diskKey(was.ID)] == nil {
		return nil
	}
	if !isRendered {
		now = was
	}
	release := change(was.ID, Manual, c.diskSite(was, now).blame("$disk.owned", "$disk.dataVolume", "$disk.claim"),
		"%s goes on owning the disk, and would take it along if deleted; after the sync, release it", was.holder.ID).
		run(oc.Release(was.ID))
	return append([]Change{release}, c.editedDisk(was, now)...)
}

// adoptedDisk describes a disk that stays and joins a VM's templates.
func (c *comparison) adoptedDisk(o, vm *object) []Change {
	was := standaloneDisk(o)
	now, _ := c.after.findDisk(o.ID)
	adoption := change(o.ID, Update, c.diskSite(was, now).blame("$disk.owned"), "%s adopts the disk, which from then on is deleted with the VM", vm.ID)
	return append([]Change{adoption}, c.editedDisk(was, now)...)
}

func (c *comparison) newOwnedDisks(vm *object) []Change {
	var changes []Change
	for _, d := range ownedDisks(vm) {
		if c.before.hasBareClaim(d.ID) {
			changes = append(changes, overClaim(d.ID, c.diskSite(d, d).blame("$disk")))
		} else if _, existed := c.before.findDisk(d.ID); !existed {
			changes = append(changes, change(d.ID, Create, c.diskSite(d, d).blame("$disk"), "it is new, and %s owns it", vm.ID))
		}
	}
	return changes
}

// hasBareClaim reports whether a claim of the DataVolume's name exists, with no sign that a DataVolume made it.
func (s *state) hasBareClaim(id kube.ID) bool {
	key := diskKey(id)
	u := s.vms().users[key]
	return s.byID[id] == nil && s.vms().templates[key] == nil && (s.byID[key] != nil || u != nil && u.isClaim)
}

func overClaim(id kube.ID, path string) Change {
	return change(id, Rejected, path, "a claim has this name, and CDI refuses that unless a DataVolume made it; "+
		"attach it with claim, or give the disk another dataVolume name and image: pvc://%s/%s to copy it", id.Namespace, id.Name)
}
