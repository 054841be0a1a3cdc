// Package vsphereimport reads what is vSphere's own in an install config, in metadata.json and in MachineSets.
package vsphereimport

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/vsphere"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const key = "vsphere"

// Importer reads clusters on vSphere, other than those that an agent installs.
var Importer = draft.Importer{
	Key:            key,
	New:            func(c *draft.Cluster) draft.Platform { return &cluster{Cluster: c} },
	Name:           "vSphere",
	Required:       []string{"server"},
	HasAgent:       true,
	WithholdLogins: withholdLogins,
	Holds: func(install, providerSpec draft.Fields) bool {
		own, server := draft.Map(install, "platform", key), text(draft.Map(providerSpec, "workspace"), "server")
		isIt := func(vcenter draft.Fields) bool { return strings.EqualFold(text(vcenter, "server"), server) }
		return strings.EqualFold(text(own, "vCenter"), server) || slices.ContainsFunc(draft.Maps(own, "vcenters"), isIt)
	},
}

type provider = machinev1.VSphereMachineProviderSpec

type cluster struct {
	draft.Base
	*draft.Cluster
	// vsphere is the platform's entry, which Describe sets.
	vsphere *spec.VSphere
}

func (c *cluster) Describe(s *spec.ClusterSpec) {
	converted := draft.FieldsOf(draft.Map(c.Install, "platform", key))
	convert(converted)
	own := draft.Decode[vsphere.Section](converted)
	c.vsphere = &spec.VSphere{InfraID: c.InfraID, APIVIPs: own.APIVIPs, IngressVIPs: own.IngressVIPs}
	s.Platform.VSphere = c.vsphere
	switch {
	case len(own.VCenters) > 0:
		c.vsphere.Server = own.VCenters[0].Server
		c.describeDomains(own.FailureDomains)
	case c.Install == nil && len(c.Sets) > 0:
		c.describeWorkspaces()
	case c.Install == nil:
		c.vsphere.Server = text(draft.Map(c.Metadata, key), "vCenter")
	}
	masters, workers := draft.DecodePools[vsphere.PoolSection](c.Install, key)
	s.ControlPlane.MachineSize = sizeOf(masters.CPUs, masters.CoresPerSocket, masters.MemoryMB)
	s.Workers.MachineSize = sizeOf(workers.CPUs, workers.CoresPerSocket, workers.MemoryMB)
	for _, set := range c.Sets {
		c.place(set)
	}
}

func sizeOf(cpus, cores int32, mebibytes int64) (size spec.MachineSize) {
	if size.CPU, size.CoresPerSocket = cpus, cores; cpus != 0 {
		size.CoresPerSocket = draft.Unless(vsphere.DefaultCoresPerSocket(cpus), cores)
	}
	if mebibytes != 0 {
		size.Memory = *resource.NewQuantity(mebibytes<<20, resource.BinarySI)
	}
	return size
}

// shortened writes each path as a name, where that stands for it.
func shortened(t vsphere.Topology) spec.Topology {
	below := func(folder, whole string) string {
		if name, isBelow := strings.CutPrefix(whole, folder+"/"); isBelow && name != "" && vsphere.Below(folder, name) == whole {
			return name
		}
		return whole
	}
	return spec.Topology{
		Datacenter:   t.Datacenter,
		Cluster:      below(vsphere.Root(t.Datacenter, vsphere.Hosts), t.ComputeCluster),
		Datastore:    below(vsphere.Root(t.Datacenter, vsphere.Datastores), t.Datastore),
		Folder:       below(vsphere.Root(t.Datacenter, vsphere.VMs), t.Folder),
		ResourcePool: t.ResourcePool,
		Network:      t.Networks,
	}
}

// describeDomains gives the platform what all the domains share.
func (c *cluster) describeDomains(domains []vsphere.FailureDomain) {
	if len(domains) == 1 && domains[0].Name == vsphere.SoleName {
		c.vsphere.Topology = shortened(domains[0].Topology)
		return
	}
	c.vsphere.FailureDomains = map[string]*spec.FailureDomain{}
	var all []*spec.Topology
	for _, d := range domains {
		own := &spec.FailureDomain{
			Server: draft.Unless(c.vsphere.Server, d.Server), Topology: shortened(d.Topology),
			Region: draft.Unless(path.Base(d.Topology.Datacenter), d.Region), Zone: draft.Unless(d.Name, d.Zone),
		}
		c.vsphere.FailureDomains[d.Name], all = own, append(all, &own.Topology)
	}
	shared := &c.vsphere.Topology
	share(shared, all, func(t *spec.Topology) *string { return &t.Datacenter })
	share(shared, all, func(t *spec.Topology) *string { return &t.Cluster })
	share(shared, all, func(t *spec.Topology) *string { return &t.Datastore })
	share(shared, all, func(t *spec.Topology) *string { return &t.Folder })
	if len(all) > 0 && !slices.ContainsFunc(all, func(t *spec.Topology) bool { return !slices.Equal(t.Network, all[0].Network) }) {
		shared.Network = all[0].Network
		for _, t := range all {
			t.Network = nil
		}
	}
}

// share moves a field that is the same in all to the one that they inherit from.
func share(shared *spec.Topology, all []*spec.Topology, field func(*spec.Topology) *string) {
	if slices.ContainsFunc(all, func(t *spec.Topology) bool { return *field(t) != *field(all[0]) }) {
		return
	}
	for _, t := range all {
		*field(shared), *field(t) = *field(t), ""
	}
}

// describeWorkspaces is for a cluster without an install config. Each place that has machines is a failure domain.
func (c *cluster) describeWorkspaces() {
	var domains []vsphere.FailureDomain
	for _, set := range c.Sets {
		domain := c.domainOf(draft.Decode[provider](set.ProviderSpec))
		isSame := func(d vsphere.FailureDomain) bool {
			return d.Server == domain.Server && reflect.DeepEqual(d.Topology, domain.Topology)
		}
		if !slices.ContainsFunc(domains, isSame) {
			domain.Name = "domain-" + strconv.Itoa(len(domains)+1)
			domain.Region, domain.Zone = path.Base(domain.Topology.Datacenter), domain.Name
			domains = append(domains, domain)
		}
	}
	if c.vsphere.Server = domains[0].Server; len(domains) == 1 {
		domains[0].Name = vsphere.SoleName
	}
	c.describeDomains(domains)
}

func (c *cluster) domainOf(p provider) vsphere.FailureDomain {
	w := kube.ValueOf(p.Workspace)
	cluster, _, _ := strings.Cut(w.ResourcePool, "/Resources")
	if cluster = path.Clean(cluster); !strings.HasPrefix(cluster, vsphere.Root(w.Datacenter, vsphere.Hosts)+"/") {
		cluster = ""
	}
	topology := vsphere.Topology{
		Datacenter: w.Datacenter, ComputeCluster: cluster, Datastore: w.Datastore,
		Folder:       draft.Unless(vsphere.Below(vsphere.Root(w.Datacenter, vsphere.VMs), c.InfraID), w.Folder),
		ResourcePool: draft.Unless(vsphere.RootPool(cluster), w.ResourcePool),
	}
	for _, device := range p.Network.Devices {
		topology.Networks = append(topology.Networks, device.NetworkName)
	}
	return vsphere.FailureDomain{Server: w.Server, Topology: topology}
}

// place gives a set the failure domain that is most like its workspace, and that domain the set's template if it has none.
func (c *cluster) place(set *draft.MachineSet) {
	p := draft.Decode[provider](set.ProviderSpec)
	own := kube.ValueOf(p.Workspace)
	likeness := func(d vsphere.Domain) (score int) {
		w := d.Workspace(c.InfraID)
		for _, isSame := range []bool{
			w.Server == own.Server, w.Datacenter == own.Datacenter, strings.HasPrefix(own.ResourcePool, d.Cluster+"/"),
			path.Clean(w.ResourcePool) == path.Clean(own.ResourcePool), path.Base(w.Datastore) == path.Base(own.Datastore),
			w.Folder == own.Folder, slices.Equal(d.Network, c.domainOf(p).Topology.Networks),
		} {
			if score *= 2; isSame {
				score++
			}
		}
		return score
	}
	domain := slices.MaxFunc(vsphere.Domains(c.vsphere), func(a, b vsphere.Domain) int { return likeness(a) - likeness(b) })
	template := &c.vsphere.Template
	if set.Zone = domain.Key; len(c.vsphere.FailureDomains) > 1 {
		template = &c.vsphere.FailureDomains[domain.Key].Template
	}
	if !set.IsWindows {
		*template = cmp.Or(*template, p.Template)
	}
}

// The size of a pool whose sets leave it to their template, or are too small for a spec. Patches then say what they have.
const assumedCPUs, assumedMiB = 4, 16 << 10

func (c *cluster) DescribePool(set *draft.MachineSet, pool *spec.Pool) {
	p := draft.Decode[provider](set.ProviderSpec)
	if p.NumCPUs < vsphere.MinCPUs {
		p.NumCPUs = assumedCPUs
	}
	if p.MemoryMiB < vsphere.MinMemoryMiB {
		p.MemoryMiB = assumedMiB
	}
	pool.MachineSize, pool.Template = sizeOf(p.NumCPUs, p.NumCoresPerSocket, p.MemoryMiB), p.Template
	pool.Disk.Size = spec.GiB(int64(draft.Unless(vsphere.DefaultDiskGiB, p.DiskGiB)))
	if !set.IsWindows {
		pool.Template = draft.Unless(vsphere.DomainOf(c.vsphere, set.Zone).Template, p.Template)
	}
}

func (c *cluster) Finish() {
	own := draft.Map(c.Body, "platform", key)
	draft.Unwrap(own, "apiVIPs", "ingressVIPs", "network")
	for name := range c.vsphere.FailureDomains {
		draft.Unwrap(draft.Map(own, "failureDomains", name), "network")
	}
}

// Align gives the source the form that the render has, and the installer's default for the cores of a socket.
func (*cluster) Align(kind string, got, want draft.Fields) {
	if kind != kube.InstallConfig.Kind {
		return
	}
	if draft.Map(got, "platform", key)["vCenter"] == nil {
		convert(draft.Map(want, "platform", key))
	}
	rendered := draft.PoolSections(got, key)
	for i, pool := range draft.PoolSections(want, key) {
		if i < len(rendered) && rendered[i]["coresPerSocket"] == int64(vsphere.InstallerCores) {
			draft.Fill(pool, draft.Fields{"coresPerSocket": rendered[i]["coresPerSocket"]})
		}
	}
}
