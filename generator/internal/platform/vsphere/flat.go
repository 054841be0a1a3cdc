package vsphere

import "cmp"

// Flat has the fields that platform.vsphere had before 4.13, in place of vcenters and failureDomains.
type Flat struct {
	VCenter          string `json:"vCenter,omitempty"`
	Username         string `json:"username,omitempty"`
	Password         string `json:"password,omitempty"`
	Datacenter       string `json:"datacenter,omitempty"`
	Cluster          string `json:"cluster,omitempty"`
	DefaultDatastore string `json:"defaultDatastore,omitempty"`
	Network          string `json:"network,omitempty"`
	Folder           string `json:"folder,omitempty"`
	ResourcePool     string `json:"resourcePool,omitempty"`
}

// isFlat is true for an installer that reads no other form, and for machines that their owner makes by hand:
// only in this form may their compute cluster and network be left out.
func (c vcenter) isFlat() bool {
	own := c.vsphere
	isByHand := own.Datastore != "" && own.Cluster == "" && len(own.Network) == 0
	return len(own.FailureDomains) == 0 && len(own.Network) < 2 && (isByHand || c.Spec.Release.IsBefore(4, 13))
}

// flat has the cluster and datastore as the spec writes them, since this form takes their names.
func (c vcenter) flat() Flat {
	domain := c.domain("")
	user, password := Login(domain.Server, domain.Server)
	return Flat{
		VCenter: domain.Server, Username: user, Password: password, Datacenter: domain.Datacenter,
		Cluster: c.vsphere.Cluster, DefaultDatastore: c.vsphere.Datastore, Network: cmp.Or(domain.Network...),
		Folder: domain.Folder, ResourcePool: domain.ResourcePool,
	}
}
