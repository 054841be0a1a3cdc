package spec

import (
	"net/netip"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Install holds the fields of a Cluster that the installer reads.
type Install struct {
	// The DNS domain above the cluster's name. With it, install configs are rendered.
	BaseDomain string `json:"baseDomain,omitempty"`
	// The cluster's address ranges and network services.
	Network ClusterNetwork `json:"network,omitzero"`
	// The control-plane machines.
	ControlPlane InstallPool `json:"controlPlane,omitzero"`
	// The workers that the installer creates.
	Workers InstallPool `json:"workers,omitzero"`
	// The machines of an agent install, by host name.
	Hosts map[string]*Host `json:"hosts,omitempty"`
	// The address of the control-plane host that runs the install. Default: the first one with a static address.
	RendezvousIP string `json:"rendezvousIP,omitempty"`
	// The proxy that the cluster reaches the outside through: one URL for HTTP and HTTPS, or its details.
	Proxy *Proxy `json:"proxy,omitempty"`
	// Registries that mirror release and operator images: a list of {source, mirrors}, or source: mirrors.
	Mirrors Mirrors `json:"mirrors,omitzero"`
	// A PEM file of certificate authorities that the nodes trust.
	TrustBundleFile *document.File `json:"trustBundleFile,omitempty"`
	// Runs the cluster in FIPS mode.
	FIPS bool `json:"fips,omitempty"`
	// The nodes' architecture. Default: that of the instance types, else amd64.
	Architecture string `json:"architecture,omitempty" enum:"amd64,arm64,ppc64le,s390x"`
	// Internal keeps a cloud cluster's endpoints off the internet. Default External.
	Publish string `json:"publish,omitempty" enum:"External,Internal"`

	// AllHosts are the hosts of the install, control plane first.
	AllHosts []*Host `json:"-"`
	// JoiningHosts are those with joinLater, by name.
	JoiningHosts []*Host `json:"-"`
	// AssumedMasters are the control-plane hosts without a written role, if the order of names alone kept another host out.
	AssumedMasters []*Host `json:"-"`
}

// ClusterNetwork is a cluster's addressing.
type ClusterNetwork struct {
	// The nodes' network: one CIDR or a list. Default 10.0.0.0/16.
	Machine document.OneOrMore `json:"machine,omitempty"`
	// The pods' network. Default 10.128.0.0/14, and fd01::/48 where the nodes have IPv6.
	Cluster document.OneOrMore `json:"cluster,omitempty"`
	// The Services' network. Default 172.30.0.0/16, and fd02::/112 where the nodes have IPv6.
	Service document.OneOrMore `json:"service,omitempty"`
	// The prefix length of each node's share of the IPv4 pod network. Default 23.
	HostPrefix int `json:"hostPrefix,omitempty"`
	// The default gateway of hosts with static addresses, one for each machine network.
	Gateway document.OneOrMore `json:"gateway,omitempty"`
	// The name servers of hosts with static addresses.
	DNS document.OneOrMore `json:"dns,omitempty"`
	// Time servers for an agent install.
	NTP document.OneOrMore `json:"ntp,omitempty"`
	// The pod network of Windows nodes: true, a CIDR, or its details. Default 10.132.0.0/14 when there is a Windows pool or the windows operator.
	Hybrid *Hybrid `json:"hybrid,omitempty"`
}

// Hybrid is the overlay network that Windows nodes join.
type Hybrid struct {
	Toggle
	// Its CIDR. Default 10.132.0.0/14.
	CIDR string `json:"cidr,omitempty" form:"scalar"`
	// The prefix length of each node's share. Default 23.
	HostPrefix int `json:"hostPrefix,omitempty"`
}

// InstallPool is a set of machines that the installer creates.
type InstallPool struct {
	// How many. Default: what hosts implies, else 3.
	Replicas *int `json:"replicas,omitempty"`
	MachineSize

	// Architecture is the spec's if it gives one, else the instance type's.
	Architecture string `json:"-"`
}

// The roles of hosts, as the installer spells them.
const (
	Master = "master"
	Worker = "worker"
)

// ControlPlane is what a spec may write for Master.
const ControlPlane = "control-plane"

// Host is one machine of an agent install.
type Host struct {
	document.Source
	// Its static address, or one for each IP family. The prefix length is the machine network's unless written. Default: DHCP.
	IP document.OneOrMore `json:"ip,omitempty"`
	// The MAC address of its one NIC.
	MAC string `json:"mac,omitempty"`
	// That NIC's name, default eth0. With interfaces, the one that carries the address, which may name the bond.
	Interface string `json:"interface,omitempty"`
	// Several NICs, as name: MAC.
	Interfaces map[string]string `json:"interfaces,omitempty"`
	// Bonds the interfaces: true, a mode, a list of ports, or its details.
	Bond *Bond `json:"bond,omitempty"`
	// Puts the address on this VLAN.
	VLAN VLAN `json:"vlan,omitzero"`
	// The MTU.
	MTU int `json:"mtu,omitempty"`
	// Raw NMState, in place of what virtwave would write.
	NetworkConfig *document.Node `json:"networkConfig,omitempty" schema:"object"`
	// control-plane is another name for master. Default: the control plane is filled first, starting with the rendezvous host,
	// going on by name, and leaving names with worker or compute for last.
	Role string `json:"role,omitempty" enum:"master,control-plane,worker"`
	// Adds it as a worker to the running cluster, from 4.17. It goes in nodes-config.yaml, and the install configs stay as they are.
	JoinLater bool `json:"joinLater,omitempty"`
	// The disk to install on, as /dev/x or /dev/disk/by-path/x.
	RootDevice string `json:"rootDevice,omitempty"`
	// Other ways to pick that disk.
	RootDeviceHints *RootDeviceHints `json:"rootDeviceHints,omitempty"`
	// For libvirt: vCPUs. Default 8, as recommended for every role.
	CPU int `json:"cpu,omitempty"`
	// For libvirt: memory. Default 16Gi, as recommended for every role.
	Memory resource.Quantity `json:"memory,omitzero"`
	// For libvirt: the disk's size. Default 120Gi, as recommended for every role.
	Disk resource.Quantity `json:"disk,omitzero"`

	// Name is its key in hosts.
	Name string `json:"-"`
	// NICs are its interfaces however they were written, sorted by name.
	NICs []NIC `json:"-"`
	// Addresses are the well-formed entries of ip, or else what networkConfig gives it in the machine network.
	Addresses []HostAddress `json:"-"`
}

// NIC is one network card of a host.
type NIC struct {
	Name string
	// MAC is in lower case with colons if it is well formed.
	MAC   string
	MACAt *document.Node
}

// HostAddress is a static address with its prefix length.
type HostAddress struct {
	netip.Prefix
	At *document.Node
}

// Bond joins a host's NICs.
type Bond struct {
	Toggle
	// The bonding mode, such as 802.3ad. Default active-backup.
	Mode string `json:"mode,omitempty" form:"scalar"`
	// The NICs in it. Default: all of the host's.
	Ports []string `json:"ports,omitempty" form:"list"`
	// Its interface name. Default bond0.
	Name string `json:"name,omitempty"`
}

// VLAN is a tagged network, written as its id alone or as a mapping.
type VLAN struct {
	// Its id, from 1 to 4094.
	ID int `json:"id" form:"scalar" required:"true"`
}

// RootDeviceHints pick the disk to install on.
type RootDeviceHints struct {
	// Its path, as /dev/x or /dev/disk/by-path/x.
	DeviceName string `json:"deviceName,omitempty"`
	// Its SCSI address.
	HCTL string `json:"hctl,omitempty"`
	// Part of its model name.
	Model string `json:"model,omitempty"`
	// Part of its vendor's name.
	Vendor string `json:"vendor,omitempty"`
	// Its serial number.
	SerialNumber string `json:"serialNumber,omitempty"`
	// Its least size.
	MinSizeGigabytes int `json:"minSizeGigabytes,omitempty"`
	// Its World Wide Name.
	WWN string `json:"wwn,omitempty"`
	// Whether it spins.
	Rotational *bool `json:"rotational,omitempty"`
}

// Proxy is a cluster-wide proxy.
type Proxy struct {
	URL string `json:"-" form:"scalar"`
	// The proxy for HTTP, as an http:// URL.
	HTTPProxy string `json:"httpProxy,omitempty"`
	// The proxy for HTTPS.
	HTTPSProxy string `json:"httpsProxy,omitempty"`
	// Domains, addresses and CIDRs to reach directly.
	NoProxy document.OneOrMore `json:"noProxy,omitempty"`
}

// Mirrors may be written as a list, or by source.
type Mirrors struct {
	// List has the entries of BySource too, once the spec is resolved.
	List     []Mirror                      `json:"-" form:"list"`
	BySource map[string]document.OneOrMore `json:"-" form:"map"`
}

// Mirror is a repository and its copies.
type Mirror struct {
	// The repository, without tag or digest.
	Source string `json:"source" required:"true"`
	// Its copies.
	Mirrors document.OneOrMore `json:"mirrors" required:"true"`
}
