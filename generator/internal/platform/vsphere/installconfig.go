package vsphere

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
)

// The parts of install-config that a spec has names for.
type (
	// Section is platform.vsphere.
	Section struct {
		APIVIPs        []string        `json:"apiVIPs,omitempty"`
		IngressVIPs    []string        `json:"ingressVIPs,omitempty"`
		VCenters       []VCenter       `json:"vcenters,omitempty"`
		FailureDomains []FailureDomain `json:"failureDomains,omitempty"`
		Flat
	}
	// VCenter is an entry of vcenters.
	VCenter struct {
		Server      string   `json:"server"`
		User        string   `json:"user"`
		Password    string   `json:"password"`
		Datacenters []string `json:"datacenters,omitempty"`
	}
	// FailureDomain is an entry of failureDomains.
	FailureDomain struct {
		Name     string   `json:"name"`
		Region   string   `json:"region"`
		Zone     string   `json:"zone"`
		Server   string   `json:"server"`
		Topology Topology `json:"topology"`
	}
	// Topology is its field of that name.
	Topology struct {
		Datacenter     string   `json:"datacenter,omitempty"`
		ComputeCluster string   `json:"computeCluster,omitempty"`
		Datastore      string   `json:"datastore,omitempty"`
		Networks       []string `json:"networks,omitempty"`
		Folder         string   `json:"folder,omitempty"`
		ResourcePool   string   `json:"resourcePool,omitempty"`
	}
	// PoolSection is the platform.vsphere of the control plane or the workers.
	PoolSection struct {
		CPUs           int32 `json:"cpus,omitempty"`
		CoresPerSocket int32 `json:"coresPerSocket,omitempty"`
		MemoryMB       int64 `json:"memoryMB,omitempty"`
	}
	under[T any] struct {
		VSphere T `json:"vsphere"`
	}
)

// Login returns the references to a vCenter's user and password. main is the platform's own server.
func Login(server, main string) (user, password string) {
	suffix := ""
	if server != main {
		suffix = "." + secrets.CleanName(server)
	}
	return secrets.Reference("vcenterUser" + suffix), secrets.Reference("vcenterPassword" + suffix)
}

// Install leaves out the template: the installer imports its own, which is the one that the pools then name.
func (c vcenter) Install() platform.Install {
	section := Section{
		APIVIPs:     platform.PrimaryFirst(c.vsphere.APIVIPs, c.Spec.Network),
		IngressVIPs: platform.PrimaryFirst(c.vsphere.IngressVIPs, c.Spec.Network),
	}
	if c.isFlat() {
		section.Flat = c.flat()
	} else {
		section.addDomains(c.vsphere)
	}
	return platform.Sections(under[Section]{section}, poolSection(c.Spec.ControlPlane), poolSection(c.Spec.Workers))
}

func (s *Section) addDomains(vsphere *spec.VSphere) {
	for _, d := range Domains(vsphere) {
		s.addDatacenter(d, vsphere.Server)
		s.FailureDomains = append(s.FailureDomains, FailureDomain{
			Name: d.Name, Region: d.Region, Zone: d.Zone, Server: d.Server,
			Topology: Topology{
				Datacenter: d.Datacenter, ComputeCluster: d.Cluster, Datastore: d.Datastore, Networks: d.Network,
				Folder: d.Folder, ResourcePool: d.ResourcePool,
			},
		})
	}
}

func (s *Section) addDatacenter(d Domain, main string) {
	i := slices.IndexFunc(s.VCenters, func(known VCenter) bool { return known.Server == d.Server })
	if i < 0 {
		user, password := Login(d.Server, main)
		i, s.VCenters = len(s.VCenters), append(s.VCenters, VCenter{Server: d.Server, User: user, Password: password})
	}
	if own := &s.VCenters[i]; d.Datacenter != "" && !slices.Contains(own.Datacenters, d.Datacenter) {
		own.Datacenters = append(own.Datacenters, d.Datacenter)
	}
}

// poolSection always gives coresPerSocket beside cpus, since the installer's default of 4 refuses 2 or 6.
func poolSection(machines spec.InstallPool) under[PoolSection] {
	section := PoolSection{CPUs: machines.CPU, CoresPerSocket: machines.CoresPerSocket, MemoryMB: mebibytes(machines.Memory)}
	if machines.CPU != 0 {
		section.CoresPerSocket = coresPerSocket(machines.MachineSize)
	}
	return under[PoolSection]{section}
}

// installFields outlines the vsphere sections of install-config, as any installer up to 4.22 reads them.
var installFields = outline.Lazy(`
.machines: &machines
  cpus: int
  coresPerSocket: int
  memoryMB: int
  zones: [string]
  osDisk: {diskSizeGB: int}
  dataDisks: [{name: string, sizeGiB: int, provisioningMode: one of Thin Thick EagerlyZeroed}]
.pool: &pool {"*": any, platform: {"*": any, vsphere: *machines}}
.addresses: &addresses {network: string, networkSubnetCidr: [string], excludeNetworkSubnetCidr: [string]}

"*": any
controlPlane: *pool
compute: [*pool]
platform:
  "*": any
  vsphere:
    apiVIPs: [string]
    ingressVIPs: [string]
    loadBalancer: {type: one of OpenShiftManagedDefault UserManaged}
    dnsRecordsType: one of Internal External
    vcenters: [{server: string, port: int, user: string, password: string, datacenters: [string]}]
    failureDomains:
      - name: string
        server: string
        region: string
        regionType: string
        zone: string
        zoneType: string
        topology:
          {datacenter: string, computeCluster: string, datastore: string, networks: [string], folder: string, resourcePool: string,
           template: string, hostGroup: string, tagIDs: [string]}
    hosts:
      - role: one of bootstrap control-plane compute
        failureDomain: string
        networkDevice: {ipAddrs: [string], gateway: string, nameservers: [string]}
    nodeNetworking: {external: *addresses, internal: *addresses}
    defaultMachinePlatform: *machines
    diskType: one of thin thick eagerZeroedThick
    clusterOSImage: string

    # The form from before 4.13, which the installer still converts.
    apiVIP: string
    ingressVIP: string
    vCenter: string
    username: string
    password: string
    datacenter: string
    cluster: string
    defaultDatastore: string
    network: string
    folder: string
    resourcePool: string
`)
