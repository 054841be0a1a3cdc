package aws

import (
	"encoding/json"
	"maps"
	"slices"

	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The parts of install-config that virtwave writes, or reads back once they are patched.
type (
	installConfig struct {
		ControlPlane    machinePool   `json:"controlPlane"`
		Compute         []machinePool `json:"compute"`
		Platform        section       `json:"platform"`
		Publish         string        `json:"publish"`
		CredentialsMode string        `json:"credentialsMode"`
	}
	machinePool struct {
		Name         string      `json:"name"`
		Architecture string      `json:"architecture"`
		Replicas     *int        `json:"replicas"`
		Platform     poolSection `json:"platform"`
	}
	section struct {
		AWS *awsPlatform `json:"aws"`
	}
	awsPlatform struct {
		Region                 string            `json:"region"`
		Subnets                []string          `json:"subnets,omitempty"`
		VPC                    awsVPC            `json:"vpc,omitzero"`
		UserTags               map[string]string `json:"userTags,omitempty"`
		PropagateUserTags      bool              `json:"propagateUserTags,omitempty"`
		AMIID                  string            `json:"amiID,omitempty"`
		HostedZone             string            `json:"hostedZone,omitempty"`
		HostedZoneRole         string            `json:"hostedZoneRole,omitempty"`
		PublicIPv4Pool         string            `json:"publicIpv4Pool,omitempty"`
		ServiceEndpoints       []awsEndpoint     `json:"serviceEndpoints,omitempty"`
		DefaultMachinePlatform awsPool           `json:"defaultMachinePlatform,omitzero"`
	}
	awsVPC struct {
		Subnets []awsSubnet `json:"subnets,omitempty"`
	}
	awsSubnet struct {
		ID    string    `json:"id"`
		Roles []awsRole `json:"roles,omitempty"`
	}
	awsRole struct {
		Type string `json:"type"`
	}
	awsEndpoint struct {
		Name string `json:"name"`
		URL  string `json:"url"`
	}
	poolSection struct {
		AWS awsPool `json:"aws,omitzero"`
	}
	awsPool struct {
		Type                       string    `json:"type,omitempty"`
		Zones                      []string  `json:"zones,omitempty"`
		AdditionalSecurityGroupIDs []string  `json:"additionalSecurityGroupIDs,omitempty"`
		AMIID                      string    `json:"amiID,omitempty"`
		IAMRole                    string    `json:"iamRole,omitempty"`
		IAMProfile                 string    `json:"iamProfile,omitempty"`
		RootVolume                 awsVolume `json:"rootVolume,omitzero"`
	}
	awsVolume struct {
		Type       string `json:"type"`
		Size       int    `json:"size"`
		IOPS       int    `json:"iops"`
		Throughput int    `json:"throughput"`
	}
)

// readConfig decodes as the installer does, taking keys in any case and a number for text. It fails without platform.aws.
func readConfig(top platform.Setting) (config installConfig, ok bool) {
	encoded, err := json.Marshal(top.Value())
	ok = err == nil && yaml.Unmarshal(encoded, &config) == nil
	return config, ok && config.Platform.AWS != nil
}

// Neither isInternal nor isExternal holds for publish: Mixed.
func (c installConfig) isInternal() bool { return c.Publish == platform.Internal }
func (c installConfig) isExternal() bool { return c.Publish == "" || c.Publish == "External" }

// subnets returns those of an existing VPC, in the spelling of either era.
func (p *awsPlatform) subnets() []awsSubnet {
	subnets := slices.Clone(p.VPC.Subnets)
	for _, id := range p.Subnets {
		subnets = append(subnets, awsSubnet{ID: id})
	}
	return subnets
}

func (c cloud) Install() platform.Install {
	built := awsPlatform{Region: c.aws.Region, UserTags: c.aws.Tags}
	for _, id := range subnetIDs(c.aws) {
		if c.Spec.Release.AtLeast(4, 19) {
			built.VPC.Subnets = append(built.VPC.Subnets, awsSubnet{ID: id})
		} else {
			built.Subnets = append(built.Subnets, id)
		}
	}
	return platform.Sections(section{&built}, c.poolSection(c.Spec.ControlPlane), c.poolSection(c.Spec.Workers))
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
