package vsphere

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Domain is a failure domain with all that it inherits, and with whole paths. Folder and ResourcePool are "" unless given.
type Domain struct {
	spec.FailureDomain
	// Key is its key under failureDomains, and the zone that pools call it. It is "" where the spec has none.
	Key string
	// Name is what the installer calls it.
	Name string
}

// What the installer itself calls the one failure domain of a cluster that names none. It looks for no tags then.
const (
	SoleName   = "generated-failure-domain"
	SoleRegion = "generated-region"
	SoleZone   = "generated-zone"
)

// The folders of a datacenter that hold each kind of thing.
const (
	Hosts      = "host"
	Datastores = "datastore"
	VMs        = "vm"
)

// Domains returns one at least, in order of key.
func Domains(vsphere *spec.VSphere) (domains []Domain) {
	if len(vsphere.FailureDomains) == 0 {
		return []Domain{{inherit(spec.FailureDomain{Region: SoleRegion, Zone: SoleZone}, vsphere), "", SoleName}}
	}
	for _, key := range slices.Sorted(maps.Keys(vsphere.FailureDomains)) {
		domain := inherit(kube.ValueOf(vsphere.FailureDomains[key]), vsphere)
		domain.Region, domain.Zone = cmp.Or(domain.Region, path.Base(domain.Datacenter)), cmp.Or(domain.Zone, key)
		domains = append(domains, Domain{domain, key, key})
	}
	return domains
}

func inherit(d spec.FailureDomain, shared *spec.VSphere) spec.FailureDomain {
	d.Server, d.Datacenter = cmp.Or(d.Server, shared.Server), cmp.Or(d.Datacenter, shared.Datacenter)
	d.Cluster = Below(Root(d.Datacenter, Hosts), cmp.Or(d.Cluster, shared.Cluster))
	d.Datastore = Below(Root(d.Datacenter, Datastores), cmp.Or(d.Datastore, shared.Datastore))
	d.Folder = Below(Root(d.Datacenter, VMs), cmp.Or(d.Folder, shared.Folder))
	d.ResourcePool = Below(RootPool(d.Cluster), cmp.Or(d.ResourcePool, shared.ResourcePool))
	d.Template = cmp.Or(d.Template, shared.Template)
	if len(d.Network) == 0 {
		d.Network = shared.Network
	}
	return d
}

// paths has the fields that are paths, by their names in the spec.
func (d Domain) paths() map[string]string {
	return map[string]string{"cluster": d.Cluster, "datastore": d.Datastore, "folder": d.Folder, "resourcePool": d.ResourcePool}
}

// pathProblem says why one of those fields cannot have the path, or returns "".
func (d Domain) pathProblem(field, whole string) string {
	root := Root(d.Datacenter, map[string]string{"cluster": Hosts, "datastore": Datastores, "folder": VMs, "resourcePool": Hosts}[field])
	if field == "resourcePool" && d.Cluster != "" {
		root = path.Clean(d.Cluster)
	}
	if whole == "" || d.Datacenter == "" || strings.HasPrefix(whole, root+"/") {
		return ""
	}
	return whole + " is not under " + root + "/; write a name alone, or a path that is"
}

// Root returns the path of a datacenter's Hosts, Datastores or VMs.
func Root(datacenter, kind string) string { return path.Join("/", datacenter, kind) }

// RootPool returns the path of a compute cluster's own resource pool, or "" if there is no cluster.
func RootPool(cluster string) string {
	if cluster == "" {
		return ""
	}
	return cluster + "/Resources"
}

// Below returns the path of a name in a folder. A whole path, or none, stays as it is.
func Below(folder, name string) string {
	if name == "" || strings.HasPrefix(name, "/") {
		return name
	}
	return folder + "/" + name
}

// DomainOf gives the first for a zone that is none, which the checks report.
func DomainOf(vsphere *spec.VSphere, zone string) Domain {
	domains := Domains(vsphere)
	return domains[max(0, slices.IndexFunc(domains, func(d Domain) bool { return d.Key == zone }))]
}

func (c vcenter) domain(zone string) Domain { return DomainOf(c.vsphere, zone) }
