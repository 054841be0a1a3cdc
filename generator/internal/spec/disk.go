package spec

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
)

// The values of a disk's device, beside cdrom for cloud-init's.
const (
	DeviceDisk  = "disk"
	DeviceLUN   = "lun"
	DeviceShare = "virtiofs"
	DeviceAuto  = "auto"
	DeviceCDROM = "cdrom"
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
	// Source: a ServiceAccount's token, shown to the guest as a small disk.
	ServiceAccount string `json:"serviceAccount,omitempty"`
	// Source: scratch space of this size on the node. It is lost when the VM stops.
	EmptyDisk resource.Quantity `json:"emptyDisk,omitzero"`
	// Source: what someone sends with virtctl image-upload. The VM waits for that.
	Upload bool `json:"upload,omitempty"`

	// Who pulls a docker:// image: a pod of CDI's, or the node with its own pull secret and mirrors. Default pod.
	PullMethod string `json:"pullMethod,omitempty" enum:"pod,node"`
	// An existing Secret for fetching the image: with accessKeyId and secretKey, or a pull secret for the node or a containerDisk.
	ImportSecret string `json:"importSecret,omitempty"`
	// An existing ConfigMap with the CA certificates of the image's server.
	CertConfigMap string `json:"certConfigMap,omitempty"`
	// When the node pulls a containerDisk. Default Always for the tag latest, else IfNotPresent.
	ImagePullPolicy string `json:"imagePullPolicy,omitempty" enum:"Always,IfNotPresent,Never"`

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
	// Whether all of its space is written when it is created. Default: the cluster's setting.
	Preallocation *bool `json:"preallocation,omitempty"`
	// Says outright that the disk holds a VM's image, as some manifests do.
	ContentType string `json:"contentType,omitempty" enum:"kubevirt"`
	// Labels and annotations for the DataVolume, owned or not.
	DataVolumeMetadata ObjectMetadata `json:"dataVolumeMetadata,omitzero"`
	// The DataVolume's exact name. Change it to re-image. Default <vm>-root or <vm>-<disk>.
	DataVolume string `json:"dataVolume,omitempty"`
	// Attaches dataVolume, which exists already, without rendering it.
	External bool `json:"external,omitempty"`
	// Makes the disk an entry of the VM's dataVolumeTemplates, so that it lives and dies with the VM.
	Owned bool `json:"owned,omitempty"`
	// Set it to false to let Argo CD delete the disk when it leaves the spec. Default true.
	Retain *bool `json:"retain,omitempty"`

	// How it is attached. Default virtio, or sata for CD-ROMs and Windows, or scsi for a LUN.
	Bus string `json:"bus,omitempty" enum:"virtio,sata,scsi,usb"`
	// Attaches it as a CD-ROM.
	CDROM bool `json:"cdrom,omitempty"`
	// lun passes SCSI commands through, and virtiofs shares its files in place of a disk.
	// For adopted VMs, auto leaves an entry without settings to KubeVirt, and disk spells its type out.
	Device string `json:"device,omitempty" enum:"disk,lun,virtiofs,auto"`
	// Lets the guest make SCSI persistent reservations on a LUN, as failover clusters do. It needs a feature gate.
	Reservation bool `json:"reservation,omitempty"`
	// Keeps the guest from writing to it. Default true for a CD-ROM.
	ReadOnly *bool `json:"readOnly,omitempty"`
	// How the node caches it. Default none, where the storage allows that.
	Cache string `json:"cache,omitempty" enum:"none,writethrough,writeback"`
	// How QEMU reads and writes it. native needs cache: none. Default: KubeVirt picks.
	IO string `json:"io,omitempty" enum:"native,threads"`
	// Gives a virtio disk an I/O thread of its own.
	DedicatedIOThread *bool `json:"dedicatedIOThread,omitempty"`
	// What an I/O error does. Default stop, which pauses the guest.
	ErrorPolicy string `json:"errorPolicy,omitempty" enum:"stop,report,ignore,enospace"`
	// Lets several VMs write to it at once. Each must say so, and their guests must coordinate.
	Shareable *bool `json:"shareable,omitempty"`
	// Lets the disk be added to and removed from a running guest.
	Hotplug bool `json:"hotplug,omitempty"`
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
func (d *Disk) IsProvisioned() bool { return d.HasClaim() && !d.External && d.Claim == "" }

// HasClaim reports whether a PersistentVolumeClaim is behind the disk, whoever makes it.
func (d *Disk) HasClaim() bool {
	return d.ContainerDisk == "" && d.ConfigMap == "" && d.Secret == "" && d.ServiceAccount == "" && d.EmptyDisk.IsZero()
}

// Grows reports whether growTo asks the disk's claim for more.
func (d *Disk) Grows() bool { return !d.GrowTo.IsZero() && d.HasClaim() }

// IsBlank reports whether the disk starts empty.
func (d *Disk) IsBlank() bool {
	return d.IsProvisioned() && d.Image == "" && !d.Upload || !d.EmptyDisk.IsZero()
}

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
