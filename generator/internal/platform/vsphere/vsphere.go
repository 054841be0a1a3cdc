// Package vsphere is VMware's vSphere, for clusters that the installer provisions.
package vsphere

import (
	"reflect"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const (
	key  = "vsphere"
	name = "vSphere"
)

// Definition stands for it in the list of platforms.
var Definition = platform.Definition{
	Keys: []string{key},
	New:  func(c *spec.Cluster) platform.Platform { return vcenter{Cluster: c, vsphere: c.Spec.Platform.VSphere} },
	ProviderSpec: &platform.ProviderSpec{
		Type:           reflect.TypeFor[machinev1.VSphereMachineProviderSpec](),
		Kind:           providerKind,
		ImagePath:      platform.ImageAt("template"),
		MaxWindowsName: platform.ShortWindowsName,
		Causes:         causes,
		NameCauses:     []string{"os", entry + "failureDomains"},
		Problems:       providerProblems,
		Failures:       providerFailures,
	},
	PoolFields:    []string{"cpu", "coresPerSocket", "memory", "template"},
	InstallFields: installFields,
}

// vcenter is the platform of one Cluster.
type vcenter struct {
	platform.Base
	*spec.Cluster
	vsphere *spec.VSphere
}

func (vcenter) Traits() platform.Traits {
	return platform.Traits{
		Name:            name,
		OneArchitecture: true,
		StorageSize:     "larger ones such as cpu: 16 and memory: 64Gi",
		HasVIPs:         true,
		// The usual port loses packets between hosts.
		VXLANPort:      9898,
		BlockClass:     "thin-csi",
		DefaultStorage: "vSphere's CSI driver",
	}
}

// Hardware takes it that the template exposes hardware virtualization, which only vCenter knows.
func (vcenter) Hardware(pool *spec.Pool) platform.Hardware {
	return platform.Hardware{CPUs: int64(pool.CPU), Memory: pool.Memory.Value(), RunsVMs: true}
}

// DefaultDiskGiB is the size of a machine's root disk.
const DefaultDiskGiB = 120

// The installer's defaults for a machine's vCPUs, and for the cores of each socket.
const installerCPUs, InstallerCores = 4, 4

// DefaultCoresPerSocket is the installer's default if that divides the vCPUs, and else the next that does.
func DefaultCoresPerSocket(cpus int32) int32 {
	cores := int32(InstallerCores)
	for cpus%cores != 0 {
		cores /= 2
	}
	return cores
}

func (c vcenter) Resolve() {
	for _, pool := range c.Spec.AllPools {
		for _, domain := range Domains(c.vsphere) {
			pool.DefaultZones = append(pool.DefaultZones, domain.Key)
		}
		pool.DefaultDisk(DefaultDiskGiB, "")
	}
}

func (c vcenter) pools() platform.Pools {
	return platform.Pools{Cluster: c.Cluster, Entry: c.vsphere.Node(), Hardware: c.Hardware}
}

// machineSets is the pools of such a Cluster.
type machineSets struct{ vcenter }

func (c vcenter) MachineSets() platform.MachineSets { return machineSets{c} }

func (c machineSets) InfraID() string { return c.vsphere.InfraID }

func (c machineSets) ZoneLabel(zone string) string { return c.domain(zone).Zone }
