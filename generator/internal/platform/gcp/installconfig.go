package gcp

import (
	"maps"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Section has the fields of install-config's platform.gcp that a spec has names for.
type Section struct {
	ProjectID          string  `json:"projectID"`
	Region             string  `json:"region"`
	Network            string  `json:"network,omitempty"`
	NetworkProjectID   string  `json:"networkProjectID,omitempty"`
	ControlPlaneSubnet string  `json:"controlPlaneSubnet,omitempty"`
	ComputeSubnet      string  `json:"computeSubnet,omitempty"`
	UserLabels         []label `json:"userLabels,omitempty"`
}

type label struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// PoolSection is the same for the control plane or the workers.
type PoolSection struct {
	Type              string   `json:"type,omitempty"`
	Zones             []string `json:"zones,omitempty"`
	ServiceAccount    string   `json:"serviceAccount,omitempty"`
	OnHostMaintenance string   `json:"onHostMaintenance,omitempty"`
	OSDisk            osDisk   `json:"osDisk,omitzero"`
}

type osDisk struct {
	// The installer's schema has this in capitals, and wants it beside a type.
	DiskSizeGB int    `json:"DiskSizeGB"`
	DiskType   string `json:"diskType"`
}

type under[T any] struct {
	GCP T `json:"gcp"`
}

func (c cloud) Install() platform.Install {
	section := Section{
		ProjectID:          c.gcp.Project,
		Region:             c.gcp.Region,
		Network:            c.gcp.Network,
		NetworkProjectID:   c.gcp.NetworkProject,
		ControlPlaneSubnet: c.gcp.ControlPlaneSubnet,
		ComputeSubnet:      c.gcp.ComputeSubnet,
	}
	for _, name := range slices.Sorted(maps.Keys(c.gcp.Tags)) {
		section.UserLabels = append(section.UserLabels, label{name, c.gcp.Tags[name]})
	}
	install := platform.Sections(under[Section]{section}, c.poolSection(c.Spec.ControlPlane, ""), c.poolSection(c.Spec.Workers, c.gcp.ServiceAccount))
	if c.gcp.NetworkProject != "" {
		// Of the two modes that a shared VPC allows, this needs no further steps.
		install.CredentialsMode = platform.PassthroughCredentials
	}
	return install
}

func (c cloud) poolSection(machines spec.InstallPool, serviceAccount string) under[PoolSection] {
	section := PoolSection{Type: machines.InstanceType, Zones: c.gcp.Zones, ServiceAccount: serviceAccount}
	if disk := DefaultDiskType(machines.InstanceType); disk != ssd {
		section.OSDisk = osDisk{DefaultDiskGiB, disk}
	}
	if machineType(machines.InstanceType).mustStop() {
		section.OnHostMaintenance = string(machinev1.TerminateHostMaintenanceType)
	}
	return under[PoolSection]{section}
}

// installFields outlines the gcp sections of install-config, as any installer up to 4.22 reads them.
var installFields = outline.Lazy(`
.machines: &machines
  type: string
  zones: [string]
  tags: [string]
  serviceAccount: string
  osDisk:
    DiskSizeGB: int
    diskType: one of pd-ssd pd-balanced pd-standard hyperdisk-balanced
    encryptionKey: {kmsKey: {name: string, keyRing: string, location: string, projectID: string}, kmsKeyServiceAccount: string}
  osImage: {name: string, project: string}
  onHostMaintenance: one of Migrate Terminate
  secureBoot: one of Enabled Disabled
  confidentialCompute: one of Enabled Disabled AMDEncryptedVirtualization AMDEncryptedVirtualizationNestedPaging IntelTrustedDomainExtensions
.pool: &pool {"*": any, platform: {"*": any, gcp: *machines}}

"*": any
controlPlane: *pool
compute: [*pool]
platform:
  "*": any
  gcp:
    projectID: string
    region: string
    defaultMachinePlatform: *machines
    network: string
    networkProjectID: string
    controlPlaneSubnet: string
    computeSubnet: string
    firewallRulesManagement: one of Managed Unmanaged
    userProvisionedDNS: one of Enabled Disabled
    dns: {privateZone: {name: string, projectID: string}}
    endpoint: {name: string, clusterUseOnly: bool}
    serviceEndpoints: [{name: string, url: string}]
    userLabels: [{key: string, value: string}]
    userTags: [{parentID: string, key: string, value: string}]
`)
