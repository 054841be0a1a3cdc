package awsimport

import (
	"maps"
	"reflect"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/aws"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func providerOf(set *draft.MachineSet) machinev1.AWSMachineProviderConfig {
	return draft.Decode[machinev1.AWSMachineProviderConfig](set.ProviderSpec)
}

func (c *cluster) DescribePool(set *draft.MachineSet, pool *spec.Pool) {
	provider := providerOf(set)
	pool.InstanceType, pool.Tags = provider.InstanceType, map[string]string{}
	pool.AMI = draft.Unless(c.aws.AMI, kube.ValueOf(provider.AMI.ID))
	profile := kube.ValueOf(provider.IAMInstanceProfile)
	pool.IAMProfile = draft.Unless(c.aws.WorkerProfile(), kube.ValueOf(profile.ID))
	for _, group := range provider.SecurityGroups {
		if name := idOrName(group); name != "" {
			// The installer's groups have had several names, so the ones in use are written out.
			pool.SecurityGroups, pool.InstallerGroups = append(pool.SecurityGroups, name), new(false)
		}
	}
	for _, tag := range provider.Tags {
		pool.Tags[tag.Name] = tag.Value
	}
	delete(pool.Tags, c.aws.OwnerTag())
	pool.Tags = draft.OwnTags(c.aws.Tags, pool.Tags)
	if len(provider.BlockDevices) > 0 {
		pool.Disk = rootDisk(kube.ValueOf(provider.BlockDevices[0].EBS))
	}
	if spot := provider.SpotMarketOptions; spot != nil {
		pool.Spot = &spec.Spot{MaxPrice: kube.ValueOf(spot.MaxPrice)}
	}
}

func rootDisk(volume machinev1.EBSBlockDeviceSpec) spec.PoolDisk {
	disk := spec.PoolDisk{
		Type: draft.Unless(aws.DefaultDiskType, kube.ValueOf(volume.VolumeType)), IOPS: kube.ValueOf(volume.Iops), KMSKey: kube.ValueOf(volume.KMSKey.ARN),
	}
	disk.Size = spec.GiB(draft.Unless(aws.DefaultDiskGiB, kube.ValueOf(volume.VolumeSize)))
	if volume.Encrypted != nil && !*volume.Encrypted {
		disk.Encrypted = volume.Encrypted
	}
	return disk
}

func idOrName(reference machinev1.AWSResourceReference) string {
	if filters := reference.Filters; len(filters) == 1 && filters[0].Name == "tag:Name" && len(filters[0].Values) > 0 {
		return filters[0].Values[0]
	}
	return kube.ValueOf(reference.ID)
}

// addSubnets gives a pool its subnets if every one of its zones names one.
func (c *cluster) addSubnets(pools draft.Fields) {
	for key := range pools {
		subnets, isWhole := draft.Fields{}, true
		for _, set := range c.Sets {
			if subnet := idOrName(providerOf(set).Subnet); set.Pool == key {
				subnets[set.Zone], isWhole = subnet, isWhole && subnet != ""
			}
		}
		if isWhole {
			draft.Map(pools, key)["subnets"] = subnets
		}
	}
}

// shareNetwork moves the pools' subnets and groups to the platform where they agree. Only a cluster without install configs
// can have that, since the installer reads the platform's as an existing VPC's.
func shareNetwork(aws, pools draft.Fields) {
	subnets, agreed := draft.Fields{}, true
	var groups []any
	for _, key := range slices.Sorted(maps.Keys(pools)) {
		pool := draft.Map(pools, key)
		groups, agreed = append(groups, pool["securityGroups"]), agreed && pool["subnets"] != nil
		for zone, subnet := range draft.Map(pool, "subnets") {
			agreed = agreed && (subnets[zone] == nil || subnets[zone] == subnet)
			subnets[zone] = subnet
		}
	}
	move := func(field string, value any) {
		aws[field] = value
		for key := range pools {
			draft.Remove(pools, key, field)
		}
	}
	if agreed {
		move("subnets", subnets)
	}
	if groups = slices.CompactFunc(groups, reflect.DeepEqual); len(groups) == 1 && groups[0] != nil {
		move("securityGroups", groups[0])
	}
}
