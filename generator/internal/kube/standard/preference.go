package standard

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Preference is what a preference demands of a VM, and what it decides that matters to the guest.
type Preference struct {
	// CPUs and Memory, in bytes, are the least that a VM may have.
	CPUs   uint32
	Memory int64
	// CountsSockets is set if only a VM's sockets count towards CPUs.
	CountsSockets bool
	// CPUStep is what an instance type's vCPUs must be a multiple of, or 0.
	CPUStep uint32
	// Architecture is the one that it is made for, or "".
	Architecture string
	IsWindows    bool

	DiskBus, NICModel string
	EFI, SecureBoot   bool
	SMM               bool
	// PersistentTPM and PersistentEFI put that state on a volume that the VM owns.
	PersistentTPM, PersistentEFI bool
}

// PreferenceNamed returns nil for any other name. The result must not be changed.
func PreferenceNamed(name string) *Preference { return preferences()[name] }

// IsNamedForWindows also holds for a preference of the user's own that is named like the standard ones.
func IsNamedForWindows(preference string) bool { return strings.HasPrefix(preference, "windows") }

// PreferenceNames lists the names, sorted.
func PreferenceNames() []string { return slices.Sorted(maps.Keys(preferences())) }

var preferences = sync.OnceValue(func() map[string]*Preference {
	all := map[string]*Preference{}
	add := func(memoryMiB int64, names string, changes ...func(*Preference)) {
		for name := range strings.FieldsSeq(names) {
			p := &Preference{CPUs: 1, Memory: memoryMiB << 20, CountsSockets: true, DiskBus: "virtio", NICModel: "virtio"}
			for _, change := range changes {
				change(p)
			}
			all[name] = p
		}
	}
	secure := func(p *Preference) { p.EFI, p.SecureBoot, p.SMM = true, true, true }
	on := func(architecture string) func(*Preference) {
		return func(p *Preference) { p.Architecture = architecture }
	}
	spread := func(cpus uint32) func(*Preference) {
		return func(p *Preference) { p.CPUs, p.CPUStep, p.CountsSockets = cpus, cpus, false }
	}
	efi := func(p *Preference) { p.EFI = true }
	sata := func(model string) func(*Preference) {
		return func(p *Preference) { p.DiskBus, p.NICModel = "sata", model }
	}
	cpus := func(count uint32) func(*Preference) { return func(p *Preference) { p.CPUs = count } }
	add(0, "linux linux.virtiotransitional", cpus(0))
	add(0, "linux.efi", cpus(0), efi)
	add(0, "legacy", cpus(0), sata("e1000"))
	add(512, "debian", efi)
	add(4096, "oraclelinux", cpus(2), efi)
	add(256, "cirros")
	add(512, "alpine")
	add(1024, "rhel.7 rhel.7.desktop")
	add(1536, "rhel.8 rhel.8.desktop centos.stream9 centos.stream9.desktop centos.stream10 centos.stream10.desktop")
	add(1536, "rhel.8.dpdk centos.stream9.dpdk", spread(8))
	add(1536, "rhel.9 rhel.9.desktop rhel.10", on("amd64"), secure)
	add(1536, "rhel.9.dpdk", on("amd64"), secure, spread(8))
	add(4096, "rhel.9.realtime", on("amd64"), secure, spread(4))
	add(1536, "rhel.9.arm64 rhel.10.arm64", on("arm64"))
	add(1536, "rhel.9.s390x rhel.10.s390x", on("s390x"))
	add(2048, "fedora", on("amd64"), secure)
	add(2048, "fedora.arm64", on("arm64"))
	add(2048, "fedora.s390x", on("s390x"))
	add(2048, "opensuse.leap opensuse.tumbleweed sles ubuntu")

	windows := func(p *Preference) { p.IsWindows, p.DiskBus, p.NICModel = true, "sata", "e1000e" }
	stateful := func(p *Preference) { p.PersistentTPM, p.PersistentEFI = true, true }
	add(2048, "windows.10 windows.2k16 windows.2k19", windows, secure)
	add(2048, "windows.2k22 windows.2k25", windows, secure, stateful)
	add(4096, "windows.11", windows, secure, stateful, cpus(2))
	add(2048, "windows.7", windows)
	add(512, "windows.2k12", windows)
	add(512, "windows.2k8", windows, sata("e1000"))
	for name, p := range maps.Clone(all) {
		if p.IsWindows {
			withDrivers := *p
			withDrivers.DiskBus, withDrivers.NICModel = "virtio", "virtio"
			all[name+".virtio"] = &withDrivers
		}
	}
	add(256, "windows.2k3", windows, sata("rtl8139"))
	add(128, "windows.xp", windows)
	return all
})

// imagePreferences are the default preferences of OpenShift's golden images, by the name of their DataSource.
var imagePreferences = map[string]string{
	"centos-stream9": "centos.stream9", "centos-stream10": "centos.stream10", "fedora": "fedora",
	"rhel7": "rhel.7", "rhel8": "rhel.8", "rhel9": "rhel.9", "rhel10": "rhel.10",
	"win10": "windows.10", "win11": "windows.11",
	"win2k16": "windows.2k16", "win2k19": "windows.2k19", "win2k22": "windows.2k22", "win2k25": "windows.2k25",
}

// PreferenceOfImage returns the preference that KubeVirt infers from a golden image, or nil.
func PreferenceOfImage(dataSource string) *Preference {
	return PreferenceNamed(imagePreferences[dataSource])
}
