package spec

import "virtwave.dev/virtwave/generator/internal/document"

// FirstBoot holds the fields of a VM that set up its guest.
type FirstBoot struct {
	// OpenSSH public keys for the image's default user. Default for Linux: those of the Workload's cluster.
	SSHKeys []string `json:"sshKeys,omitempty"`
	// An existing Secret whose values are all public keys.
	SSHKeysSecret string `json:"sshKeysSecret,omitempty"`
	// Has the guest agent give the keys to these users, and keep them up to date, in place of cloud-init.
	SSHKeysUsers []string `json:"sshKeysUsers,omitempty"`
	// An existing Secret of passwords, keyed by user name. The guest agent sets them.
	PasswordSecret string `json:"passwordSecret,omitempty"`
	// Cloud-config, as cloud-init spells it. It runs once, at first boot.
	CloudInit *document.Node `json:"cloudInit,omitempty" schema:"object"`
	// A file of user data, passed through unchanged but for byte order mark and line ends.
	CloudInitFile *document.File `json:"cloudInitFile,omitempty"`
	// An existing Secret with the key userData.
	CloudInitSecret string `json:"cloudInitSecret,omitempty"`
	// User data as text, passed through unchanged.
	UserData string `json:"userData,omitempty"`
	// Network data as text, passed through unchanged, in place of addresses under networks.
	NetworkData string `json:"networkData,omitempty"`
	// An existing Secret with the key networkData.
	NetworkDataSecret string `json:"networkDataSecret,omitempty"`
	// How the cloud-init disk is attached, when there is one.
	CloudInitDisk CloudInitDisk `json:"cloudInitDisk,omitzero"`
	// A Windows answer file, attached as a CD-ROM.
	Sysprep *Sysprep `json:"sysprep,omitempty"`
}

// OrdersBoot reports whether the cloud-init disk or the answer file has a place in the boot order.
func (f *FirstBoot) OrdersBoot() bool {
	return f.CloudInitDisk.BootOrder > 0 || f.Sysprep != nil && f.Sysprep.BootOrder > 0
}

// ConfigDrive is the value of cloudInitDisk.type for OpenStack's format.
const ConfigDrive = "configDrive"

// CloudInitDisk is the volume that carries cloud-init's data.
type CloudInitDisk struct {
	// The volume's name. Default cloudinitdisk.
	Name string `json:"name,omitempty"`
	// The data source that the guest looks for. Default noCloud.
	Type string `json:"type,omitempty" enum:"noCloud,configDrive"`
	// How it is attached. Default: as the other disks.
	Bus string `json:"bus,omitempty" enum:"virtio,sata,scsi,usb"`
	// cdrom attaches it as one. disk and auto are as for other disks.
	Device string `json:"device,omitempty" enum:"disk,cdrom,auto"`
	// Its place in the boot order, which the console gives every disk. Default: none.
	BootOrder uint `json:"bootOrder,omitempty"`
	// Puts it before the disks whose order is higher. Default: last.
	Order *int `json:"order,omitempty"`
}

// Sysprep names exactly one source of autounattend.xml.
type Sysprep struct {
	document.Source
	// An answer file, rendered into the Secret <vm>-sysprep. One named unattend.xml keeps that name.
	File *document.File `json:"file,omitempty"`
	// An existing ConfigMap with the key autounattend.xml or unattend.xml.
	ConfigMap string `json:"configMap,omitempty"`
	// An existing Secret with the key autounattend.xml or unattend.xml.
	Secret string `json:"secret,omitempty"`
	// The volume's name. Default sysprep.
	Name string `json:"name,omitempty"`
	// How its CD-ROM is attached. Default sata.
	Bus string `json:"bus,omitempty" enum:"sata,scsi"`
	// Its place in the boot order, which the console gives every disk. Default: none.
	BootOrder uint `json:"bootOrder,omitempty"`
}
