package spec

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Disk is a disk or CD-ROM. It has at most one source; with none it is blank.
type Disk struct {
	document.Source
	// The volume's name in the VM. Default: its key, or rootdisk.
	Name string `json:"name,omitempty"`
	// Source: an image, in any form that the VM's image takes.
	Image string `json:"image,omitempty"`
	// Source: an existing PersistentVolumeClaim, attached as it is.
	Claim string `json:"claim,omitempty"`
	// Source: a container image. Writes to it are lost when the VM stops.
	ContainerDisk string `json:"containerDisk,omitempty"`
	// Source: a ConfigMap, shown to the guest as a small disk.
	ConfigMap string `json:"configMap,omitempty"`
	// Source: a Secret, shown to the guest as a small disk.
	Secret string `json:"secret,omitempty"`

	// The size when the disk is created. Default 30Gi for the root disk, even if it is a clone; any other clone takes its source's.
	Size resource.Quantity `json:"size,omitzero"`
	// Grows the disk, which exists already, to this size. For a claim it is the claim's size.
	GrowTo resource.Quantity `json:"growTo,omitzero"`
	// The storage class. Default: that of the Workload's cluster, else the cluster's default.
	StorageClass string `json:"storageClass,omitempty"`
	// Default ReadWriteMany with liveMigration, else what the class's storage profile prefers.
	AccessMode string `json:"accessMode,omitempty" enum:"ReadWriteOnce,ReadWriteMany,ReadOnlyMany,ReadWriteOncePod"`
	// Default: what the class's storage profile prefers.
	VolumeMode string `json:"volumeMode,omitempty" enum:"Block,Filesystem"`
	// Which of CDI's two ways of asking for space to use. Default storage; pvc is for disks that were created with it.
	API string `json:"api,omitempty" enum:"storage,pvc"`
	// The DataVolume's exact name. Change it to re-image. Default <vm>-root or <vm>-<disk>.
	DataVolume string `json:"dataVolume,omitempty"`
	// Attaches dataVolume, which exists already, without rendering it.
	External bool `json:"external,omitempty"`
	// Makes the disk an entry of the VM's dataVolumeTemplates, so that it lives and dies with the VM.
	Owned bool `json:"owned,omitempty"`
	// Set it to false to let Argo CD delete the disk when it leaves the spec. Default true.
	Retain *bool `json:"retain,omitempty"`

	// How it is attached. Default virtio, or sata for CD-ROMs and Windows.
	Bus string `json:"bus,omitempty" enum:"virtio,sata,scsi,usb"`
	// Attaches it as a CD-ROM.
	CDROM bool `json:"cdrom,omitempty"`
	// The serial number under /dev/disk/by-id. Default for data disks: the name, shortened if it has over 20 characters.
	Serial string `json:"serial,omitempty"`
	// Its place in the boot order, from 1. Default: the root disk, and CD-ROMs after it if it is blank.
	BootOrder uint `json:"bootOrder,omitempty"`
	// Its place among the disks. Lower comes first, then the root disk, then by name. Default 0.
	Order int `json:"order,omitempty"`

	// Key is the disk's key under disks, or "root".
	Key string `json:"-"`
	// IsRoot is set for the disk that the VM's image and disk fields describe.
	IsRoot bool `json:"-"`
	// From is Image, parsed.
	From Image `json:"-"`
}

// IsProvisioned reports whether the spec creates storage for the disk.
func (d *Disk) IsProvisioned() bool { return d.hasClaim() && !d.External && d.Claim == "" }

func (d *Disk) hasClaim() bool { return d.ContainerDisk == "" && d.ConfigMap == "" && d.Secret == "" }

// Grows reports whether growTo asks the disk's claim for more.
func (d *Disk) Grows() bool { return !d.GrowTo.IsZero() && d.hasClaim() }

// IsBlank reports whether the disk starts empty.
func (d *Disk) IsBlank() bool { return d.IsProvisioned() && d.Image == "" }

// RootVolume is the default name of the root disk's volume.
const RootVolume = "rootdisk"

// DiskAt returns the disk of a VM's entry that has the volume's name, or nil.
func DiskAt(vm *document.Node, volume string) *document.Node {
	for _, entry := range vm.At("disks").Children {
		if cmp.Or(entry.At("name").Text, entry.Key) == volume {
			return entry
		}
	}
	if cmp.Or(vm.At("disk", "name").Text, RootVolume) == volume {
		return vm.At("disk")
	}
	return nil
}
