// Package awsimport reads what is AWS's own in an install config, in metadata.json and in MachineSets.
package awsimport

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Importer reads clusters that the installer provisioned on AWS.
var Importer = draft.Importer{
	Key:      "aws",
	New:      func(c *draft.Cluster) draft.Platform { return &cluster{Cluster: c} },
	Name:     "AWS",
	Required: []string{"region"},
	Holds: func(install, providerSpec draft.Fields) bool {
		region, _ := draft.Map(providerSpec, "placement")["region"].(string)
		return draft.Map(install, "platform", "aws")["region"] == region
	},
}

type cluster struct {
	draft.Base
	*draft.Cluster
	// aws is the platform's entry, and subnets what that cannot hold as a typed value. Describe sets both.
	aws     *spec.AWS
	subnets []any
}

// The fields of install-config's sections for AWS that a Cluster has names for.
type (
	section struct {
		Region   string
		Subnets  []string
		VPC      struct{ Subnets []struct{ ID string } }
		UserTags map[string]string
	}
	poolSection struct {
		Type                              string
		Zones, AdditionalSecurityGroupIDs []string
	}
)

func (*cluster) CompleteInstall(config draft.Fields) {
	draft.AsText(draft.Map(config, "platform", "aws", "userTags"))
}

func (c *cluster) Describe(s *spec.ClusterSpec) {
	c.aws = &spec.AWS{InfraID: c.InfraID}
	s.Platform.AWS = c.aws
	c.describeInstall(s)
	c.aws.Region = cmp.Or(c.aws.Region, draft.Decode[struct{ AWS struct{ Region string } }](c.Metadata).AWS.Region)
	for _, set := range c.Sets {
		provider := providerOf(set)
		c.aws.Region = cmp.Or(c.aws.Region, provider.Placement.Region)
		if !set.IsWindows {
			c.aws.AMI = cmp.Or(c.aws.AMI, kube.ValueOf(provider.AMI.ID))
		}
	}
}

func (c *cluster) describeInstall(s *spec.ClusterSpec) {
	aws := draft.Decode[section](draft.Map(c.Install, "platform", "aws"))
	c.aws.Region, c.aws.Tags = aws.Region, aws.UserTags
	for _, id := range aws.Subnets {
		c.subnets = append(c.subnets, id)
	}
	for _, subnet := range aws.VPC.Subnets {
		// An earlier installer does not know vpc.
		c.subnets, s.Version = append(c.subnets, subnet.ID), "4.19"
	}
	masters, workers := draft.DecodePools[poolSection](c.Install, "aws")
	s.ControlPlane.InstanceType, s.Workers.InstanceType = masters.Type, workers.Type
	// The spec has one list for both, so where they differ, patches say each.
	if slices.Equal(masters.Zones, workers.Zones) {
		c.aws.Zones = masters.Zones
	}
	if slices.Equal(masters.AdditionalSecurityGroupIDs, workers.AdditionalSecurityGroupIDs) {
		c.aws.SecurityGroups = masters.AdditionalSecurityGroupIDs
	}
}

func (c *cluster) Finish() {
	aws, pools := draft.Map(c.Body, "platform", "aws"), draft.Map(c.Body, "pools")
	if c.subnets != nil {
		aws["subnets"] = c.subnets
	}
	c.addSubnets(pools)
	if pools != nil && c.Install == nil {
		shareNetwork(aws, pools)
	}
}

func (*cluster) Align(kind string, got, want draft.Fields) {
	if kind == kube.MachineSet.Kind {
		draft.FollowOrder(platform.ProviderSpecIn(got), platform.ProviderSpecIn(want), "tags")
	}
}
