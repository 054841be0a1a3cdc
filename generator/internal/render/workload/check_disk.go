package workload

import (
	"net/url"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (c checker) checkDisks(vm *spec.VM) {
	names := map[string]bool{vm.CloudInitDisk.Name: needsCloudInit(vm)}
	if answers := vm.Sysprep; answers != nil {
		if answers.Has("name") && valid.Label(c.Diags, answers.At("name"), answers.Name) && names[answers.Name] {
			c.Diags.Add(diag.NameCollision, answers.At("name"), "the VM has two volumes named %s; rename one", answers.Name)
		}
		names[answers.Name] = true
	}
	if seed := vm.CloudInitDisk; seed.Device == spec.DeviceCDROM && seed.Bus == "virtio" {
		c.Diags.Add(diag.InvalidDisk, vm.At("cloudInitDisk", "bus"), "a CD-ROM cannot be on virtio; write sata or scsi")
	}
	serials := map[string]bool{}
	for _, disk := range vm.AllDisks {
		var named diag.Locator = keyOf{disk.Node()}
		if disk.Has("name") {
			named = disk.At("name")
			valid.Label(c.Diags, named, disk.Name)
		}
		if !disk.IsRoot {
			valid.Label(c.Diags, keyOf{disk.Node()}, disk.Key)
		}
		if names[disk.Name] {
			c.Diags.Add(diag.NameCollision, named, "the VM has two volumes named %s; rename one", disk.Name)
		}
		if disk.Has("serial") && (serials[disk.Serial] || !valid.IsDiskSerial(disk.Serial)) {
			c.Diags.Add(diag.InvalidDisk, disk.At("serial"), "%q cannot be this disk's serial; use letters, digits and _.+-, and a different one for each disk", disk.Serial)
		}
		names[disk.Name], serials[disk.Serial] = true, true
		if disk.CDROM && (disk.Bus == "virtio" || disk.Bus == "usb") {
			c.Diags.Add(diag.InvalidDisk, disk.At("bus"), "a CD-ROM cannot be on %s; write sata or scsi", disk.Bus)
		}
		c.checkSource(vm, disk)
		c.checkStorage(disk)
		c.checkImportSettings(vm, disk)
		c.checkAttachment(vm, disk)
		c.checkGrowth(vm, disk)
	}
	c.checkDiskOrder(vm, names)
	c.checkBootOrder(vm)
	if !vm.Adopted {
		c.checkBootable(vm)
	}
}

func (c checker) checkSource(vm *spec.VM, disk *spec.Disk) {
	sources := written(disk.Node(), spec.DiskSources...)
	image := disk.At("image")
	if disk.IsRoot && vm.Has("image") {
		sources = slices.Insert(sources, 0, vm.At("image"))
		if !image.Present() {
			image = vm.At("image")
		}
	}
	c.atMostOne(sources)
	if image.Kind == document.String {
		c.checkImage(image, disk)
	}
	for _, name := range written(disk.Node(), "claim", "configMap", "secret", "serviceAccount", "dataVolume", "storageClass") {
		valid.Subdomain(c.Diags, name, name.Text)
	}
	if disk.Has("containerDisk") && !imageReference().MatchString(disk.ContainerDisk) {
		c.Diags.Add(diag.InvalidImage, disk.At("containerDisk"), "this is not a container image; write registry/name:tag with the name in lower case, without docker://")
	}
	if disk.External && disk.DataVolume == "" {
		c.Diags.Add(diag.MissingField, disk.At("dataVolume"), "external needs the DataVolume's name; add dataVolume")
	}
}

// imageReference takes capitals in the registry and the tag. A repository has none.
var imageReference = lazy.Regexp(`^([A-Za-z0-9][\w.:-]*/)?[a-z0-9][a-z0-9_.-]*(/[a-z0-9_.-]+)*([:@][\w.:@-]+)?$`)

// checkImage never quotes a URL, which may hold a password or a signed token.
func (c checker) checkImage(at *document.Node, disk *spec.Disk) {
	switch from := disk.From; {
	case from.Kind == spec.NoImage:
		c.Diags.Add(diag.InvalidImage, at, "this is no form of image; write a DataSource's name, or start with https://, docker://, datasource://, pvc:// or snapshot://")
	case from.Kind == spec.HTTPImage:
		if parsed, err := url.Parse(disk.Image); err != nil || parsed.Hostname() == "" || strings.ContainsAny(disk.Image, " \t") {
			c.Diags.Add(diag.InvalidImage, at, "this is not a URL that CDI can fetch; give a host, and write spaces as %%20")
		} else if parsed.User != nil {
			c.Diags.Add(diag.LiteralSecret, at, "the URL holds credentials; put them in a Secret, and name it in the disk's importSecret")
		}
	case from.Kind == spec.RegistryImage:
		if name, isDocker := strings.CutPrefix(disk.Image, "docker://"); isDocker && !imageReference().MatchString(name) {
			c.Diags.Add(diag.InvalidImage, at, "this is not a container image; write docker://registry/name:tag with the name in lower case")
		}
	case !strings.Contains(disk.Image, "://") && strings.ContainsAny(disk.Image, "/:"):
		c.Diags.Add(diag.InvalidImage, at, "this is not a DataSource's name; put docker:// before a container image, or datasource:// before namespace/name")
	case from.Name == "" || from.Namespace == "":
		c.Diags.Add(diag.InvalidImage, at, "a clone needs its source's namespace and name; write them as in pvc://namespace/name")
	case valid.Label(c.Diags, at, from.Namespace):
		valid.Subdomain(c.Diags, at, from.Name)
	}
}

// creationFields count only for a disk that the spec creates.
var creationFields = strings.Fields(`size storageClass volumeMode api owned preallocation contentType dataVolumeMetadata`)

func (c checker) checkStorage(disk *spec.Disk) {
	if !disk.IsProvisioned() {
		for _, field := range written(disk.Node(), creationFields...) {
			// What is inherited is meant for other VMs' disks.
			if source := written(disk.Node(), spec.DiskSources...); len(source) > 0 && field.Parent() == source[0].Parent() {
				c.Diags.Add(diag.IgnoredField, field, "a disk with %s is not created here, so %s does nothing; remove it", source[0].Key, field.Key)
			}
		}
		return
	}
	if disk.Has("dataVolumeMetadata") {
		valid.Labels(c.Diags, disk.At("dataVolumeMetadata", "labels"), disk.DataVolumeMetadata.Labels)
		valid.Annotations(c.Diags, disk.At("dataVolumeMetadata", "annotations"), disk.DataVolumeMetadata.Annotations)
	}
	takesSourceSize := disk.From.IsClone() && disk.API != "pvc"
	if disk.Size.IsZero() && !disk.Has("size") && !disk.Has("emptyDisk") && !takesSourceSize {
		c.Diags.Add(diag.MissingField, disk.At("size"), "this disk needs a size; add one, such as size: 10Gi")
	}
	if disk.API == "pvc" && disk.AccessMode == "" {
		c.Diags.Add(diag.InvalidDisk, disk.At("accessMode"), "api: pvc needs an access mode; add accessMode: ReadWriteOnce")
	}
	if disk.AccessMode == "ReadOnlyMany" {
		c.Diags.Add(diag.InvalidDisk, disk.At("accessMode"), "CDI cannot fill a read-only disk; write ReadWriteMany")
	}
}

func (c checker) checkBootOrder(vm *spec.VM) {
	taken := map[uint]bool{}
	take := func(device document.Source, order uint) {
		if device.Node().Has("bootOrder") && (order == 0 || taken[order]) {
			c.Diags.Add(diag.BootOrder, device.At("bootOrder"),
				"boot orders start at 1 and differ between a VM's disks and NICs; pick a number other than %d", order)
		}
		taken[order] = true
	}
	for _, disk := range vm.AllDisks {
		take(disk.Source, disk.BootOrder)
	}
	for _, nic := range vm.NICs {
		take(nic.Source, nic.BootOrder)
	}
	if vm.Has("cloudInitDisk") {
		take(document.SourceAt(vm.At("cloudInitDisk")), vm.CloudInitDisk.BootOrder)
	}
	if vm.Sysprep != nil {
		take(vm.Sysprep.Source, vm.Sysprep.BootOrder)
	}
}

func (c checker) checkBootable(vm *spec.VM) {
	fromNetwork := slices.ContainsFunc(vm.NICs, func(nic *spec.Network) bool { return nic.BootOrder > 0 })
	isOrdered := fromNetwork || vm.OrdersBoot() ||
		slices.ContainsFunc(vm.AllDisks, func(disk *spec.Disk) bool { return disk.BootOrder > 0 })
	fromDisk := vm.Has("image") || slices.ContainsFunc(vm.AllDisks, func(disk *spec.Disk) bool {
		return !disk.IsBlank() && (disk.IsRoot || disk.BootOrder > 0)
	})
	switch {
	case !fromDisk && !fromNetwork && !vm.Has("disk"):
		c.Diags.Add(diag.MissingField, vm.At("image"), "the VM has nothing to boot from; add an image, such as image: fedora")
	case !fromDisk && !fromNetwork:
		c.Diags.Add(diag.NothingToBoot, vm.At("image"), "the VM has only a blank disk to boot from; add an image or a CD-ROM")
	case isOrdered && vm.Disk.BootOrder == 0 && !vm.Disk.Has("bootOrder"):
		c.Diags.Add(diag.NothingToBoot, vm.Disk.At("bootOrder"), "other devices have a boot order, so the root disk would never boot; give it one too")
	}
}
