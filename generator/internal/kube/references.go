package kube

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)

// Reference is one object's use of another on the same cluster.
type Reference struct {
	To ID
	// Volume is the name that a VM gives it, if it is one.
	Volume string
	// FirstBoot is set where only cloud-init or Windows setup reads it.
	FirstBoot bool
	// Optional is set where the user works without it, and AtCreation where it does once it exists.
	Optional, AtCreation bool
	// ReadOnly and Shareable say how a VM attaches a disk.
	ReadOnly, Shareable bool
	// CopiedTo is set if the disk or snapshot is the source of this other disk.
	CopiedTo ID
}

// Attaches reports whether a VM attaches the disk, as opposed to a copy being made of it.
func (r Reference) Attaches() bool { return r.To.IsDisk() && r.Volume != "" }

// Conflicts reports whether two VMs that attach one disk in these ways would corrupt it.
func (r Reference) Conflicts(other Reference) bool {
	return !r.ReadOnly && !other.ReadOnly && (!r.Shareable || !other.Shareable)
}

// References returns what an object refers to.
func References(body Body) []Reference {
	if references := Lookup(KindOf(body)).references; references != nil {
		return references(body)
	}
	return nil
}

// Makes returns what a controller makes from an object, and deletes with it.
func Makes(body Body) []ID {
	if makes := Lookup(KindOf(body)).makes; makes != nil {
		return makes(body)
	}
	return nil
}

// HasReferences reports whether References can be non-empty for the kind.
func (k *Kind) HasReferences() bool { return k.references != nil }

// MakesOthers reports whether Makes can be non-empty for the kind.
func (k *Kind) MakesOthers() bool { return k.makes != nil }

func makesOwnName(kind schema.GroupKind) func(Body) []ID {
	return func(body Body) []ID { return []ID{IDOf(body).Sibling(kind, body.GetName())} }
}

func externalSecretMakes(body Body) []ID {
	return []ID{IDOf(body).Sibling(Secret, cmp.Or(textAt(body, "spec", "target", "name"), body.GetName()))}
}

func vmMakes(body Body) (made []ID) {
	if vm := As[kubevirtv1.VirtualMachine](body); vm != nil {
		for _, template := range vm.Spec.DataVolumeTemplates {
			made = append(made, IDOf(vm).Sibling(DataVolume, template.Name), IDOf(vm).Sibling(Claim, template.Name))
		}
	}
	return made
}

// collector gathers the references of one object.
type collector struct {
	from  ID
	found []Reference
}

// add leaves out an empty name, which is a field that was not written.
func (c *collector) add(kind schema.GroupKind, name string, r Reference) {
	c.addIn("", kind, name, r)
}

func (c *collector) addIn(namespace string, kind schema.GroupKind, name string, r Reference) {
	if name != "" {
		r.To = c.from.Sibling(kind, name)
		r.To.Namespace = cmp.Or(namespace, r.To.Namespace)
		c.found = append(c.found, r)
	}
}

// AttachedDisks returns the DataVolumes and claims that a VM attaches.
func AttachedDisks(vm *kubevirtv1.VirtualMachine) []Reference {
	if vm.Spec.Template == nil {
		return nil
	}
	c, devices := collector{from: IDOf(vm)}, vm.Spec.Template.Spec.Domain.Devices.Disks
	for _, volume := range vm.Spec.Template.Spec.Volumes {
		r := Reference{Volume: volume.Name}
		if i := slices.IndexFunc(devices, func(disk kubevirtv1.Disk) bool { return disk.Name == volume.Name }); i >= 0 {
			disk := &devices[i]
			r.Shareable = isTrue(disk.Shareable)
			r.ReadOnly = disk.CDRom != nil || IsMarkedReadOnly(disk.DiskDevice)
		} else {
			// virtiofs shares files, not a block device.
			r.Shareable = slices.ContainsFunc(vm.Spec.Template.Spec.Domain.Devices.Filesystems,
				func(shared kubevirtv1.Filesystem) bool { return shared.Name == volume.Name })
		}
		switch {
		case volume.DataVolume != nil:
			c.add(DataVolume, volume.DataVolume.Name, r)
		case volume.PersistentVolumeClaim != nil:
			r.ReadOnly = r.ReadOnly || volume.PersistentVolumeClaim.ReadOnly
			c.add(Claim, volume.PersistentVolumeClaim.ClaimName, r)
		case volume.Ephemeral != nil && volume.Ephemeral.PersistentVolumeClaim != nil:
			r.ReadOnly = true
			c.add(Claim, volume.Ephemeral.PersistentVolumeClaim.ClaimName, r)
		}
	}
	return c.found
}

func vmReferences(body Body) []Reference {
	vm := As[kubevirtv1.VirtualMachine](body)
	if vm == nil {
		return nil
	}
	c := collector{from: IDOf(vm), found: AttachedDisks(vm)}
	for _, template := range vm.Spec.DataVolumeTemplates {
		c.addDataVolume(template.Name, template.Spec)
	}
	// KubeVirt keeps a copy of both for each VM.
	if wanted := vm.Spec.Instancetype; wanted != nil {
		id := matched(c.from, wanted.Kind, wanted.Name, Instancetype, ClusterInstancetype)
		c.add(id.GroupKind, id.Name, Reference{AtCreation: true})
	}
	if wanted := vm.Spec.Preference; wanted != nil {
		id := matched(c.from, wanted.Kind, wanted.Name, Preference, ClusterPreference)
		c.add(id.GroupKind, id.Name, Reference{AtCreation: true})
	}
	if vm.Spec.Template != nil {
		c.addInstance(&vm.Spec.Template.Spec)
	}
	return c.found
}

// AttachmentID identifies the attachment that a VM calls name or namespace/name.
func AttachmentID(vm ID, name string) ID {
	if namespace, rest, hasNamespace := strings.Cut(name, "/"); hasNamespace {
		vm.Namespace, name = cmp.Or(namespace, vm.Namespace), rest
	}
	return vm.Sibling(NetworkAttachment, name)
}

func (c *collector) addInstance(instance *kubevirtv1.VirtualMachineInstanceSpec) {
	for _, volume := range instance.Volumes {
		c.addVolume(volume)
	}
	for _, credential := range instance.AccessCredentials {
		if key := credential.SSHPublicKey; key != nil && key.Source.Secret != nil {
			c.add(Secret, key.Source.Secret.SecretName, Reference{FirstBoot: key.PropagationMethod.QemuGuestAgent == nil})
		}
		if password := credential.UserPassword; password != nil && password.Source.Secret != nil {
			c.add(Secret, password.Source.Secret.SecretName, Reference{})
		}
	}
	for _, network := range instance.Networks {
		if network.Multus != nil {
			id := AttachmentID(c.from, network.Multus.NetworkName)
			c.addIn(id.Namespace, NetworkAttachment, id.Name, Reference{})
		}
	}
	if firmware := instance.Domain.Firmware; firmware != nil && firmware.KernelBoot != nil && firmware.KernelBoot.Container != nil {
		c.add(Secret, firmware.KernelBoot.Container.ImagePullSecret, Reference{})
	}
	c.add(PriorityClass, instance.PriorityClassName, Reference{})
}

func (c *collector) addVolume(volume kubevirtv1.Volume) {
	firstBoot := Reference{Volume: volume.Name, FirstBoot: true}
	switch cloudInit := CloudInitOf(volume); {
	case cloudInit != nil:
		c.add(Secret, nameOf(cloudInit.UserDataSecretRef), firstBoot)
		c.add(Secret, nameOf(cloudInit.NetworkDataSecretRef), firstBoot)
	case volume.Sysprep != nil:
		c.add(Secret, nameOf(volume.Sysprep.Secret), firstBoot)
		c.add(ConfigMap, nameOf(volume.Sysprep.ConfigMap), firstBoot)
	case volume.Secret != nil:
		c.add(Secret, volume.Secret.SecretName, Reference{Volume: volume.Name, Optional: isTrue(volume.Secret.Optional)})
	case volume.ConfigMap != nil:
		c.add(ConfigMap, volume.ConfigMap.Name, Reference{Volume: volume.Name, Optional: isTrue(volume.ConfigMap.Optional)})
	case volume.ServiceAccount != nil:
		c.add(ServiceAccount, volume.ServiceAccount.ServiceAccountName, Reference{Volume: volume.Name})
	case volume.ContainerDisk != nil:
		c.add(Secret, volume.ContainerDisk.ImagePullSecret, Reference{})
	}
}

func nameOf(reference *corev1.LocalObjectReference) string {
	if reference == nil {
		return ""
	}
	return reference.Name
}

func textOf(text *string) string { return *cmp.Or(text, new("")) }

func dataVolumeReferences(body Body) []Reference {
	c := collector{from: IDOf(body)}
	if volume := As[cdiv1.DataVolume](body); volume != nil {
		c.addDataVolume(volume.Name, volume.Spec)
	}
	return c.found
}

func claimReferences(body Body) []Reference {
	c := collector{from: IDOf(body)}
	if claim := As[corev1.PersistentVolumeClaim](body); claim != nil {
		c.add(StorageClass, textOf(claim.Spec.StorageClassName), Reference{})
		if source := claim.Spec.DataSource; source != nil {
			kind := schema.GroupKind{Group: textOf(source.APIGroup), Kind: source.Kind}
			c.add(kind, source.Name, Reference{AtCreation: true, CopiedTo: c.from})
		}
		if source := claim.Spec.DataSourceRef; source != nil {
			kind := schema.GroupKind{Group: textOf(source.APIGroup), Kind: source.Kind}
			c.addIn(textOf(source.Namespace), kind, source.Name, Reference{AtCreation: true, CopiedTo: c.from})
		}
	}
	return c.found
}

func (c *collector) addDataVolume(name string, volume cdiv1.DataVolumeSpec) {
	c.add(StorageClass, textOf(StorageOf(volume).StorageClassName), Reference{})
	copied := Reference{AtCreation: true, CopiedTo: c.from.Sibling(DataVolume, name)}
	if ref := volume.SourceRef; ref != nil {
		c.addIn(textOf(ref.Namespace), DataSource, ref.Name, copied)
	}
	download := func(certificates string, secrets ...string) {
		c.add(ConfigMap, certificates, Reference{AtCreation: true})
		for _, secret := range secrets {
			c.add(Secret, secret, Reference{AtCreation: true})
		}
	}
	switch source := volume.Source; {
	case source == nil:
	case source.PVC != nil:
		c.addIn(source.PVC.Namespace, Claim, source.PVC.Name, copied)
	case source.Snapshot != nil:
		c.addIn(source.Snapshot.Namespace, VolumeSnapshot, source.Snapshot.Name, copied)
	case source.HTTP != nil:
		download(source.HTTP.CertConfigMap, append([]string{source.HTTP.SecretRef}, source.HTTP.SecretExtraHeaders...)...)
	case source.Registry != nil:
		download(textOf(source.Registry.CertConfigMap), textOf(source.Registry.SecretRef))
	case source.S3 != nil:
		download(source.S3.CertConfigMap, source.S3.SecretRef)
	case source.GCS != nil:
		download("", source.GCS.SecretRef)
	case source.Imageio != nil:
		download(source.Imageio.CertConfigMap, source.Imageio.SecretRef)
	case source.VDDK != nil:
		download("", source.VDDK.SecretRef)
	}
}
