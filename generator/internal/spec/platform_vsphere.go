package spec

import "virtwave.dev/virtwave/generator/internal/document"

// VSphere is a cluster's place in vCenter. The login is given to `virtwave installer --secrets`.
type VSphere struct {
	document.Source
	// vCenter's host name or address.
	Server string `json:"server" required:"true"`
	Topology
	// Several places that machines spread over, by name. Each takes what it does not give from the fields beside this one.
	FailureDomains map[string]*FailureDomain `json:"failureDomains,omitempty"`
	// The API's address, or one for each IP family.
	APIVIPs document.OneOrMore `json:"apiVIPs,omitempty"`
	// The router's address, or one for each IP family.
	IngressVIPs document.OneOrMore `json:"ingressVIPs,omitempty"`
	// The id that the installer gave the cluster. Only MachineSets need it.
	InfraID string `json:"infraID,omitempty"`
}

// Topology is where in a vCenter machines are made.
type Topology struct {
	// The datacenter.
	Datacenter string `json:"datacenter,omitempty"`
	// The compute cluster, by its name or its whole path.
	Cluster string `json:"cluster,omitempty"`
	// The datastore, by its name or its whole path. One in a folder or a datastore cluster is FOLDER/NAME.
	Datastore string `json:"datastore,omitempty"`
	// The port group, or a list with one for each NIC.
	Network document.OneOrMore `json:"network,omitempty"`
	// An existing VM folder, by its name or its whole path. Default <infraID>, made by the installer.
	Folder string `json:"folder,omitempty"`
	// An existing resource pool, by its name in the compute cluster or its whole path. Default: the compute cluster's own.
	ResourcePool string `json:"resourcePool,omitempty"`
	// The CoreOS template that the Linux pools clone. Only MachineSets need it.
	Template string `json:"template,omitempty"`
}

// FailureDomain is one zone of a cluster on vSphere.
type FailureDomain struct {
	document.Source
	// Another vCenter than the platform's. Its secrets are vcenterUser.<server> and vcenterPassword.<server>.
	Server string `json:"server,omitempty"`
	Topology
	// Its datacenter's tag in the category openshift-region. Default: the datacenter's name.
	Region string `json:"region,omitempty"`
	// Its compute cluster's tag in the category openshift-zone. Default: its key.
	Zone string `json:"zone,omitempty"`
}
