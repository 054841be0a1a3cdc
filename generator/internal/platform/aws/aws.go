// Package aws is Amazon's cloud: clusters that the installer provisions, and ROSA.
package aws

import (
	"reflect"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// Definition stands for both in the list of platforms.
var Definition = platform.Definition{
	Keys: []string{"aws"},
	New: func(c *spec.Cluster) platform.Platform {
		own := cloud{Cluster: c, aws: c.Spec.Platform.AWS}
		if c.Spec.IsService() {
			return rosa{own}
		}
		return own
	},
	ProviderSpec: &platform.ProviderSpec{
		Type:      reflect.TypeFor[machinev1.AWSMachineProviderConfig](),
		Kind:      providerKind,
		Defaults:  untyped.Map{"blockDevices.*.ebs.iops": int64(0), "blockDevices.*.ebs.kmsKey.arn": ""},
		IsStrict:  true,
		ZonePath:  []string{"placement", "availabilityZone"},
		ImagePath: platform.ImageAt("ami"),
		Causes:    causes,
		Problems:  providerProblems,
	},
	PoolFields: []string{
		"instanceType", "ami", "tags", "spot", "spot.maxPrice", "subnets", "securityGroups", "installerGroups", "iamProfile",
		"disk.type", "disk.iops", "disk.encrypted", "disk.kmsKey",
	},
	DiskTypes:     volumeTypes,
	InstallFields: installFields,
	ExclusiveClass: func(class string) string {
		if ec2.IsEBSClass(class) {
			return "an EBS class"
		}
		return ""
	},
}

// cloud is the platform of one Cluster that the installer provisions.
type cloud struct {
	platform.Base
	*spec.Cluster
	aws *spec.AWS
}

func (cloud) Traits() platform.Traits {
	return platform.Traits{
		Name:                "AWS",
		OnlyAMD64AndARM64:   true,
		GPUType:             "g4dn.xlarge",
		StorageSize:         "a type such as m5.4xlarge",
		HasEdgePools:        true,
		OnlyIPv4:            true,
		OnlyOverlayNetworks: true,
		BlockClass:          "gp3-csi",
		DefaultStorage:      "EBS",
		OwnOperators:        []string{spec.OperatorEFS},
	}
}

func (cloud) Hardware(pool *spec.Pool) platform.Hardware {
	name := pool.InstanceType
	if name == "" {
		return platform.Hardware{}
	}
	size, _ := ec2.Lookup(name)
	hasNVIDIA, isKnown := ec2.HasNVIDIA(name)
	return platform.Hardware{
		Architecture: ec2.Architecture(name), CPUs: size.VCPUs, Memory: size.Memory,
		IsMetal: ec2.IsMetal(name), RunsVMs: ec2.IsMetal(name),
		HasNVIDIA: hasNVIDIA, LacksNVIDIA: isKnown && !hasNVIDIA,
	}
}

func (c cloud) pools() platform.Pools {
	return platform.Pools{Cluster: c.Cluster, Entry: c.aws.Node(), Hardware: c.Hardware}
}

// machineSets is the pools of such a Cluster.
type machineSets struct{ cloud }

func (c cloud) MachineSets() platform.MachineSets { return machineSets{c} }

func (c machineSets) InfraID() string { return c.aws.InfraID }

func (machineSets) ZoneLabel(zone string) string { return zone }
