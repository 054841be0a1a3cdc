// Package gcp is Google's cloud, for clusters that the installer provisions.
package gcp

import (
	"cmp"
	"reflect"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const (
	key  = "gcp"
	name = "GCP"
)

// Definition stands for it in the list of platforms.
var Definition = platform.Definition{
	Keys: []string{key},
	New:  func(c *spec.Cluster) platform.Platform { return cloud{Cluster: c, gcp: c.Spec.Platform.GCP} },
	ProviderSpec: &platform.ProviderSpec{
		Type:      reflect.TypeFor[machinev1.GCPMachineProviderSpec](),
		Kind:      providerKind,
		ZonePath:  []string{"zone"},
		Suffix:    suffix,
		ImagePath: imagePath,
		Causes:    causes,
		Problems:  providerProblems,
		Failures:  providerFailures,
	},
	PoolFields:    []string{"instanceType", "image", "gpus", "tags", "spot", "subnets", "disk.type"},
	DiskTypes:     diskTypes,
	InstallFields: installFields,
}

// cloud is the platform of one Cluster.
type cloud struct {
	platform.Base
	*spec.Cluster
	gcp *spec.GCP
}

func (cloud) Traits() platform.Traits {
	return platform.Traits{
		Name:                name,
		OnlyAMD64AndARM64:   true,
		GPUType:             "g2-standard-4",
		StorageSize:         "a type such as n2-standard-16",
		OnlyIPv4:            true,
		OnlyOverlayNetworks: true,
		BlockClass:          "ssd-csi",
		DefaultStorage:      "Persistent Disk",
	}
}

func (cloud) Hardware(pool *spec.Pool) platform.Hardware {
	hardware := machineType(pool.InstanceType).hardware()
	if pool.GPUs != nil {
		hardware.HasNVIDIA, hardware.LacksNVIDIA = true, false
	}
	return hardware
}

// What a pool has unless it says otherwise.
const (
	DefaultDiskGiB = 128
	WindowsImage   = "projects/windows-cloud/global/images/family/windows-2022-core"
)

func (c cloud) Resolve() {
	for _, pool := range c.Spec.AllPools {
		if pool.OS == spec.Windows {
			pool.Image.ResourceID = cmp.Or(pool.Image.ResourceID, WindowsImage)
		}
		pool.Image.ResourceID = cmp.Or(pool.Image.ResourceID, c.gcp.Image)
		if pool.GPUs != nil {
			pool.GPUs.Count = cmp.Or(pool.GPUs.Count, 1)
		}
		pool.DefaultZones = c.gcp.Zones
		pool.InheritTags(c.gcp.Tags)
		pool.DefaultDisk(DefaultDiskGiB, DefaultDiskType(pool.InstanceType))
	}
}

// Workers is what a cluster's workers are attached to.
type Workers struct{ Network, Subnet, ServiceAccount string }

// WorkersOf has the names that the installer gives to what the spec does not name.
func WorkersOf(gcp *spec.GCP) Workers {
	return Workers{
		Network:        cmp.Or(gcp.Network, gcp.InfraID+"-network"),
		Subnet:         cmp.Or(gcp.ComputeSubnet, gcp.InfraID+"-worker-subnet"),
		ServiceAccount: cmp.Or(gcp.ServiceAccount, gcp.InfraID+"-w@"+gcp.Project+AccountDomain),
	}
}

// AccountDomain follows the project in the address of a service account.
const AccountDomain = ".iam.gserviceaccount.com"

func (c cloud) pools() platform.Pools {
	return platform.Pools{Cluster: c.Cluster, Entry: c.gcp.Node(), Hardware: c.Hardware}
}

// machineSets is the pools of such a Cluster.
type machineSets struct{ cloud }

func (c cloud) MachineSets() platform.MachineSets { return machineSets{c} }

func (c machineSets) InfraID() string { return c.gcp.InfraID }

func (machineSets) ZoneLabel(zone string) string { return zone }
