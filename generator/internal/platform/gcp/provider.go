package gcp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

const providerKind = "GCPMachineProviderSpec"

// SpotRelease is the first that is known to read provisioningModel. An older one would ignore it, and pay the full price.
var SpotRelease = spec.Version{Major: 4, Minor: 22}

func (c machineSets) ProviderSpec(pool *spec.Pool, zone string) map[string]any {
	workers := WorkersOf(c.gcp)
	provider := &machinev1.GCPMachineProviderSpec{
		TypeMeta:    metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: providerKind},
		ProjectID:   c.gcp.Project,
		Region:      c.gcp.Region,
		Zone:        zone,
		MachineType: pool.InstanceType,
		Disks: []*machinev1.GCPDisk{{
			Boot: true, AutoDelete: true, SizeGB: pool.Disk.GiB(), Type: pool.Disk.Type, Image: pool.Image.ResourceID,
		}},
		NetworkInterfaces: []*machinev1.GCPNetworkInterface{{
			Network: workers.Network, Subnetwork: cmp.Or(cmp.Or(pool.Subnets.List...), workers.Subnet), ProjectID: c.gcp.NetworkProject,
		}},
		ServiceAccounts: []machinev1.GCPServiceAccount{{
			Email: workers.ServiceAccount, Scopes: []string{"https://www.googleapis.com/auth/cloud-platform"},
		}},
		// The installer's firewall rules pick workers by this.
		Tags:              []string{c.gcp.InfraID + "-worker"},
		Labels:            pool.Tags,
		CredentialsSecret: &corev1.LocalObjectReference{Name: "gcp-cloud-credentials"},
		UserDataSecret:    &corev1.LocalObjectReference{Name: platform.UserDataSecret(pool)},
	}
	if pool.GPUs != nil {
		provider.GPUs = []machinev1.GCPGPUConfig{{Type: pool.GPUs.Type, Count: pool.GPUs.Count}}
	}
	if pool.GPUs != nil || machineType(pool.InstanceType).mustStop() {
		provider.OnHostMaintenance = machinev1.TerminateHostMaintenanceType
	}
	if pool.IsSpot() && c.Spec.Release.AtLeast(SpotRelease.Major, SpotRelease.Minor) {
		provider.ProvisioningModel = new(machinev1.GCPSpotInstance)
	} else {
		provider.Preemptible = pool.IsSpot()
	}
	return platform.Plain(provider)
}

// suffix is the zone's letter, as in the installer's own names.
func suffix(value untyped.Map) string {
	zone, _ := value["zone"].(string)
	return zone[strings.LastIndex(zone, "-")+1:]
}

// BootDisk returns the index of a value's boot disk, which is the first unless another says so.
func BootDisk(value untyped.Map) int {
	disks, _ := value["disks"].([]any)
	return max(0, slices.IndexFunc(disks, func(disk any) bool { return untyped.At(disk, "boot") == true }))
}

func imagePath(value untyped.Map) []string {
	return []string{"disks", strconv.Itoa(BootDisk(value)), "image"}
}

const entry = "/spec.platform." + key + "."

// causes follows ProviderSpec, above.
var causes = map[string][]string{
	"projectID":         {entry + "project"},
	"region":            {entry + "region"},
	"zone":              {"zones", entry + "zones"},
	"machineType":       {"instanceType"},
	"disks":             {"disk", "image", entry + "image", "instanceType", "os"},
	"networkInterfaces": {"subnets", entry + "computeSubnet", entry + "network", entry + "networkProject", entry + "infraID"},
	"serviceAccounts":   {entry + "serviceAccount", entry + "project", entry + "infraID"},
	"tags":              {entry + "infraID"},
	"labels":            {"tags", entry + "tags"},
	"gpus":              {"gpus"},
	"onHostMaintenance": {"gpus", "instanceType"},
	"preemptible":       {"spot", "/spec.version"},
	"provisioningModel": {"spot", "/spec.version"},
	"userDataSecret":    {"os"},
}
