package spec

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// The names that are derived from a spec's own. They are part of the format: changing one would replace users' objects.

// RootDisk is the key of the root disk, beside those of `disks`.
const RootDisk = "root"

// DefaultCloudInitDisk is the name of the volume that holds cloud-init.
const DefaultCloudInitDisk = "cloudinitdisk"

// SysprepVolume is the name of the volume that holds a Windows answer file.
const SysprepVolume = "sysprep"

// DefaultName is the name of a VM's disk or Route, unless the spec gives it another. key is the disk's or the port's.
func DefaultName(vm, key string) string { return vm + "-" + key }

// KeyOfDefaultName undoes DefaultName. A name of another form is returned whole.
func KeyOfDefaultName(name, vm string) string { return strings.TrimPrefix(name, DefaultName(vm, "")) }

// FirstName is the name that the VM was created under. Its disks' names, its UUID and its MACs are derived from that.
func (m Machine) FirstName() string { return cmp.Or(m.Former, m.Name) }

// ClaimName returns the name of a disk's claim, which is also that of its DataVolume if it has one.
func (m Machine) ClaimName(d *Disk) string {
	return cmp.Or(d.Claim, d.DataVolume, DefaultName(m.FirstName(), d.Key))
}

// RouteName returns the name of the port's Route, for the VM or group that has the Service.
func (p *Port) RouteName(owner string) string {
	return cmp.Or(p.Route.Name, DefaultName(owner, p.Name))
}

// CloudInitSecretOf names the Secret that a VM's userData and networkData are rendered into.
func CloudInitSecretOf(vm string) string { return vm + "-cloudinit" }

// SSHKeysSecretOf names the Secret that a VM's sshKeys are rendered into.
func SSHKeysSecretOf(vm string) string { return vm + "-ssh-keys" }

// SysprepSecretOf names the Secret that a VM's answer file is rendered into.
func SysprepSecretOf(vm string) string { return vm + "-sysprep" }

// ScheduleName names a Workload's backup Schedule, which stands beside those of every other namespace.
// Velero puts it in a label of each Backup, and makes none if it is too long for that.
func (w *Workload) ScheduleName() string {
	if w.Spec.Namespace == w.Metadata.Name {
		return w.Spec.Namespace
	}
	return shortened(w.Spec.Namespace+"-"+w.Metadata.Name, validation.LabelValueMaxLength)
}

func bondNameOf(bridge string) string {
	return shortened("bond-"+strings.TrimPrefix(bridge, "br-"), MaxInterfaceLength)
}

// shortened keeps two long names apart by ending each in a hash.
func shortened(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return fmt.Sprintf("%s%.2x", name[:limit-4], sha256.Sum256([]byte(name)))
}

// Suffixed ends a name with what stands for a zone, if anything does.
func Suffixed(name, suffix string) string {
	if suffix == "" {
		return name
	}
	return name + "-" + suffix
}

// NameInZone returns the name of one zone's object, where the pool gives the name.
func (p *Pool) NameInZone(name, suffix string) string {
	if len(p.Shares) > 1 {
		return Suffixed(name, suffix)
	}
	return name
}

// MachineSetName is the name of a pool's MachineSet in one zone, unless the pool gives it another.
func MachineSetName(infraID, pool, suffix string) string { return Suffixed(infraID+"-"+pool, suffix) }

// PoolOfMachineSet undoes MachineSetName. ok is false for a name of another form.
func PoolOfMachineSet(name, infraID, suffix string) (pool string, ok bool) {
	pool = strings.TrimSuffix(strings.TrimPrefix(name, infraID+"-"), Suffixed("", suffix))
	return pool, name == MachineSetName(infraID, pool, suffix)
}
