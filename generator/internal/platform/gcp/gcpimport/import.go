// Package gcpimport reads what is GCP's own in an install config, in metadata.json and in MachineSets.
package gcpimport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/gcp"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

const key = "gcp"

// Importer reads clusters that the installer provisioned on GCP.
var Importer = draft.Importer{
	Key:      key,
	New:      func(c *draft.Cluster) draft.Platform { return &cluster{Cluster: c} },
	Name:     "GCP",
	Required: []string{"project", "region"},
	Holds: func(install, providerSpec draft.Fields) bool {
		own, p := sectionOf(install), draft.Decode[provider](providerSpec)
		return own.Region == p.Region && own.ProjectID == cmp.Or(p.ProjectID, own.ProjectID)
	},
}

type provider = machinev1.GCPMachineProviderSpec

type cluster struct {
	draft.Base
	*draft.Cluster
	// gcp is the platform's entry, which Describe sets.
	gcp *spec.GCP
}

func sectionOf(install draft.Fields) gcp.Section {
	return draft.Decode[gcp.Section](draft.Map(install, "platform", key))
}

// CompleteInstall puts the labels in the order of the spec's mapping, since theirs means nothing.
func (*cluster) CompleteInstall(config draft.Fields) {
	own := draft.Map(config, "platform", key)
	for _, label := range draft.Maps(own, "userLabels") {
		draft.AsText(label)
	}
	labels, _ := own["userLabels"].([]any)
	slices.SortStableFunc(labels, func(a, b any) int {
		return strings.Compare(fmt.Sprint(untyped.At(a, "key")), fmt.Sprint(untyped.At(b, "key")))
	})
}

func (c *cluster) Describe(s *spec.ClusterSpec) {
	own, installed := sectionOf(c.Install), draft.Decode[gcp.Section](draft.Map(c.Metadata, key))
	masters, workers := draft.DecodePools[gcp.PoolSection](c.Install, key)
	c.gcp = &spec.GCP{
		InfraID: c.InfraID, Project: cmp.Or(own.ProjectID, installed.ProjectID), Region: cmp.Or(own.Region, installed.Region),
		Network: own.Network, NetworkProject: own.NetworkProjectID, ControlPlaneSubnet: own.ControlPlaneSubnet, ComputeSubnet: own.ComputeSubnet,
		ServiceAccount: workers.ServiceAccount, Tags: map[string]string{},
	}
	s.Platform.GCP = c.gcp
	for _, label := range own.UserLabels {
		c.gcp.Tags[label.Key] = label.Value
	}
	s.ControlPlane.InstanceType, s.Workers.InstanceType = masters.Type, workers.Type
	// The spec has one list for both, so where they differ, patches say each.
	if slices.Equal(masters.Zones, workers.Zones) {
		c.gcp.Zones = masters.Zones
	}
	for _, set := range c.Sets {
		p := draft.Decode[provider](set.ProviderSpec)
		if c.gcp.Project = cmp.Or(c.gcp.Project, p.ProjectID, projectOf(accountOf(p))); !set.IsWindows {
			c.gcp.Image = cmp.Or(c.gcp.Image, bootDisk(set).Image)
		}
		if p.ProvisioningModel != nil {
			s.Version = gcp.SpotRelease.String()
		}
	}
	if c.Install == nil && len(c.Sets) > 0 {
		c.describeWorkers(draft.Decode[provider](c.Sets[0].ProviderSpec))
	}
}

// describeWorkers is for a cluster without an install config, which would take these for a network that exists already.
func (c *cluster) describeWorkers(p provider) {
	if c.gcp.Region = cmp.Or(c.gcp.Region, p.Region); c.gcp.Project == "" {
		c.gcp.Project, c.Comments["platform.gcp.project"] = "my-project", "Assumed: the MachineSets name none, and patches keep them so."
	}
	usual, nic := gcp.WorkersOf(c.gcp), nicOf(p)
	c.gcp.Network, c.gcp.ComputeSubnet = draft.Unless(usual.Network, nic.Network), draft.Unless(usual.Subnet, nic.Subnetwork)
	c.gcp.NetworkProject, c.gcp.ServiceAccount = nic.ProjectID, draft.Unless(usual.ServiceAccount, accountOf(p))
}

func first[T any](list []T) (item T) {
	if len(list) > 0 {
		item = list[0]
	}
	return item
}

func nicOf(p provider) machinev1.GCPNetworkInterface { return kube.ValueOf(first(p.NetworkInterfaces)) }

func accountOf(p provider) string { return first(p.ServiceAccounts).Email }

// projectOf returns the project that a service account's address names, or "".
func projectOf(account string) string {
	_, domain, _ := strings.Cut(account, "@")
	if project, isIn := strings.CutSuffix(domain, gcp.AccountDomain); isIn {
		return project
	}
	return ""
}

func bootDisk(set *draft.MachineSet) machinev1.GCPDisk {
	disks := draft.Decode[provider](set.ProviderSpec).Disks
	return kube.ValueOf(first(disks[min(gcp.BootDisk(set.ProviderSpec), len(disks)):]))
}

func (c *cluster) DescribePool(set *draft.MachineSet, pool *spec.Pool) {
	p, disk, usualImage := draft.Decode[provider](set.ProviderSpec), bootDisk(set), c.gcp.Image
	if set.IsWindows {
		usualImage = gcp.WindowsImage
	}
	pool.InstanceType, pool.Tags = p.MachineType, draft.OwnTags(c.gcp.Tags, p.Labels)
	pool.Image.ResourceID = draft.Unless(usualImage, disk.Image)
	pool.Disk = spec.PoolDisk{
		Size: spec.GiB(draft.Unless(gcp.DefaultDiskGiB, disk.SizeGB)), Type: draft.Unless(gcp.DefaultDiskType(p.MachineType), disk.Type),
	}
	if subnet := draft.Unless(gcp.WorkersOf(c.gcp).Subnet, nicOf(p).Subnetwork); subnet != "" {
		pool.Subnets.List = []string{subnet}
	}
	for _, gpus := range p.GPUs {
		pool.GPUs = &spec.PoolGPUs{Type: gpus.Type, Count: draft.Unless(1, gpus.Count)}
	}
	if p.Preemptible || p.ProvisioningModel != nil {
		pool.Spot = &spec.Spot{}
	}
}
