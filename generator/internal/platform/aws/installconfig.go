package aws

import (
	"maps"
	"slices"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The platform mappings of install-config, with the fields that virtwave writes.
type (
	section struct {
		AWS awsPlatform `json:"aws"`
	}
	awsPlatform struct {
		Region   string            `json:"region"`
		Subnets  []string          `json:"subnets,omitempty"`
		VPC      awsVPC            `json:"vpc,omitzero"`
		UserTags map[string]string `json:"userTags,omitempty"`
	}
	awsVPC struct {
		Subnets []awsSubnet `json:"subnets,omitempty"`
	}
	awsSubnet struct {
		ID string `json:"id"`
	}
	poolSection struct {
		AWS awsPool `json:"aws,omitzero"`
	}
	awsPool struct {
		Type                       string   `json:"type,omitempty"`
		Zones                      []string `json:"zones,omitempty"`
		AdditionalSecurityGroupIDs []string `json:"additionalSecurityGroupIDs,omitempty"`
	}
)

func (c cloud) Install() platform.Install {
	built := awsPlatform{Region: c.aws.Region, UserTags: c.aws.Tags}
	for _, id := range subnetIDs(c.aws) {
		if c.Spec.Release.AtLeast(4, 19) {
			built.VPC.Subnets = append(built.VPC.Subnets, awsSubnet{id})
		} else {
			built.Subnets = append(built.Subnets, id)
		}
	}
	return platform.Sections(section{built}, c.poolSection(c.Spec.ControlPlane), c.poolSection(c.Spec.Workers))
}

func (c cloud) poolSection(machines spec.InstallPool) poolSection {
	built := awsPool{Type: machines.InstanceType, Zones: c.aws.Zones}
	// A group belongs to a VPC, so in one that the installer has yet to make, the groups can only be for the pools.
	if len(subnetIDs(c.aws)) > 0 {
		built.AdditionalSecurityGroupIDs = c.aws.SecurityGroups
	}
	return poolSection{built}
}

func subnetIDs(aws *spec.AWS) []string {
	ids := slices.Clone(aws.Subnets.List)
	for _, zone := range slices.Sorted(maps.Keys(aws.Subnets.ByZone)) {
		ids = append(ids, aws.Subnets.ByZone[zone]...)
	}
	return ids
}
