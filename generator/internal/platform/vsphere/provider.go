package vsphere

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const providerKind = "VSphereMachineProviderSpec"

func (c machineSets) ProviderSpec(pool *spec.Pool, zone string) map[string]any {
	domain := c.domain(zone)
	provider := &machinev1.VSphereMachineProviderSpec{
		TypeMeta:          metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: providerKind},
		Template:          cmp.Or(pool.Template, domain.Template),
		NumCPUs:           pool.CPU,
		NumCoresPerSocket: coresPerSocket(pool.MachineSize),
		MemoryMiB:         mebibytes(pool.Memory),
		DiskGiB:           int32(pool.Disk.GiB()),
		Workspace:         new(domain.Workspace(c.vsphere.InfraID)),
		CredentialsSecret: &corev1.LocalObjectReference{Name: "vsphere-cloud-credentials"},
		UserDataSecret:    &corev1.LocalObjectReference{Name: platform.UserDataSecret(pool)},
	}
	for _, network := range domain.Network {
		provider.Network.Devices = append(provider.Network.Devices, machinev1.NetworkDeviceSpec{NetworkName: network})
	}
	return platform.Plain(provider)
}

// Workspace is where a MachineSet in the domain makes its machines.
func (d Domain) Workspace(infraID string) machinev1.Workspace {
	return machinev1.Workspace{
		Server:       d.Server,
		Datacenter:   d.Datacenter,
		Datastore:    d.Datastore,
		Folder:       cmp.Or(d.Folder, Below(Root(d.Datacenter, VMs), infraID)),
		ResourcePool: cmp.Or(d.ResourcePool, RootPool(d.Cluster)),
	}
}

func coresPerSocket(size spec.MachineSize) int32 {
	return cmp.Or(size.CoresPerSocket, DefaultCoresPerSocket(size.CPU))
}

// mebibytes rounds up to a multiple of four, as vSphere demands.
func mebibytes(memory resource.Quantity) int64 { return (memory.Value() + 4<<20 - 1) >> 22 << 2 }

const entry = "/spec.platform." + key + "."

// causes follows ProviderSpec, above.
var causes = map[string][]string{
	"template":          {"template", entry + "template", entry + "failureDomains"},
	"numCPUs":           {"cpu"},
	"numCoresPerSocket": {"coresPerSocket", "cpu"},
	"memoryMiB":         {"memory"},
	"diskGiB":           {"disk"},
	"network":           {entry + "network", entry + "failureDomains", "zones"},
	"workspace": {
		entry + "server", entry + "datacenter", entry + "cluster", entry + "datastore", entry + "folder", entry + "resourcePool",
		entry + "failureDomains", "zones", entry + "infraID",
	},
	"userDataSecret": {"os"},
}

const maxNetworks, maxTags, maxDataDisks = 10, 10, 29

var tagForm = lazy.Regexp(`^urn:vmomi:InventoryServiceTag:[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}:[^:]+$`)

func providerProblems(value any) (problems []string) {
	provider := value.(*machinev1.VSphereMachineProviderSpec)
	refuse := func(isSo bool, problem string) {
		if isSo {
			problems = append(problems, problem)
		}
	}
	workspace, devices := kube.ValueOf(provider.Workspace), provider.Network.Devices
	refuse(provider.Template == "", "it has no template; name the one to clone")
	refuse(workspace.Server == "", "it has no workspace.server; name the vCenter")
	refuse(workspace.Folder != "" && !strings.HasPrefix(workspace.Folder, "/"+workspace.Datacenter+"/vm/"),
		"its folder is outside its datacenter; start it with /"+workspace.Datacenter+"/vm/")
	isUnnamed := func(device machinev1.NetworkDeviceSpec) bool { return device.NetworkName == "" }
	refuse(len(devices) == 0 || len(devices) > maxNetworks || slices.ContainsFunc(devices, isUnnamed),
		fmt.Sprintf("a machine has 1 to %d network devices, each with a networkName; write them so", maxNetworks))
	isMalformed := func(tag string) bool { return !tagForm().MatchString(tag) }
	refuse(len(provider.TagIDs) > maxTags || slices.ContainsFunc(provider.TagIDs, isMalformed),
		fmt.Sprintf("a machine has up to %d tagIDs; write each as urn:vmomi:InventoryServiceTag:UUID:GLOBAL", maxTags))
	refuse(len(provider.DataDisks) > maxDataDisks, fmt.Sprintf("a machine has up to %d dataDisks; remove some", maxDataDisks))
	return problems
}

func providerFailures(value any) []string {
	provider := value.(*machinev1.VSphereMachineProviderSpec)
	if problem := socketProblem(provider.NumCPUs, provider.NumCoresPerSocket); problem != "" {
		return []string{problem}
	}
	return nil
}

// socketProblem says why vCPUs cannot be divided into such sockets, or returns "".
func socketProblem(cpus, cores int32) string {
	if cores == 0 || cpus%cores == 0 {
		return ""
	}
	return fmt.Sprintf("%d vCPUs do not fill sockets of %d cores; give each socket %d", cpus, cores, DefaultCoresPerSocket(cpus))
}
