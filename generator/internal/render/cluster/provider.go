package cluster

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// embedded drops the one empty field that the API type insists on. Encoding cannot fail: there is only text, numbers and booleans.
func embedded(provider *machinev1.AWSMachineProviderConfig) *runtime.RawExtension {
	fields, _ := yamlout.Plain(provider)
	delete(fields.(map[string]any), "capacityReservationId")
	encoded, _ := json.Marshal(fields)
	return &runtime.RawExtension{Raw: encoded}
}

func (z zonal) provider() *machinev1.AWSMachineProviderConfig {
	pool, userData := z.pool, "worker-user-data"
	if pool.OS == spec.Windows {
		userData = "windows-user-data"
	}
	return &machinev1.AWSMachineProviderConfig{
		TypeMeta:           metav1.TypeMeta{APIVersion: machineAPIVersion, Kind: "AWSMachineProviderConfig"},
		AMI:                machinev1.AWSResourceReference{ID: &pool.AMI},
		InstanceType:       pool.InstanceType,
		Placement:          machinev1.Placement{Region: z.aws.Region, AvailabilityZone: z.share.Zone},
		Subnet:             z.subnet(),
		SecurityGroups:     z.securityGroups(),
		IAMInstanceProfile: &machinev1.AWSResourceReference{ID: new(cmp.Or(pool.IAMProfile, z.aws.InfraID+"-worker-profile"))},
		BlockDevices:       []machinev1.BlockDeviceMappingSpec{{EBS: rootVolume(pool.Disk)}},
		SpotMarketOptions:  spotOptions(pool),
		Tags:               z.tags(),
		CredentialsSecret:  &corev1.LocalObjectReference{Name: "aws-cloud-credentials"},
		UserDataSecret:     &corev1.LocalObjectReference{Name: userData},
	}
}

// subnet lists the names of both eras, since a cluster keeps those it was installed with, and they changed in 4.16.
func (z zonal) subnet() machinev1.AWSResourceReference {
	subnets := z.pool.Subnets
	switch inZone := subnets.ByZone[z.share.Zone]; {
	case len(inZone) > 0:
		return existing("subnet-", inZone[0])
	case len(subnets.List) == 1:
		return existing("subnet-", subnets.List[0])
	// Of several that a filter matches, the Machine API takes the one in the machine's zone.
	case len(subnets.List) > 0 && isID("subnet-", subnets.List[0]):
		return machinev1.AWSResourceReference{Filters: []machinev1.Filter{{Name: "subnet-id", Values: subnets.List}}}
	case len(subnets.List) > 0:
		return named(subnets.List...)
	}
	return named(z.aws.InfraID+"-subnet-private-"+z.share.Zone, z.aws.InfraID+"-private-"+z.share.Zone)
}

// securityGroups relies on the Machine API accepting an entry that matches nothing, as long as another matches.
func (z zonal) securityGroups() []machinev1.AWSResourceReference {
	var groups []machinev1.AWSResourceReference
	if *z.pool.InstallerGroups {
		groups = append(groups, named(z.aws.InfraID+"-node", z.aws.InfraID+"-worker-sg"), named(z.aws.InfraID+"-lb"))
	}
	for _, group := range z.pool.SecurityGroups {
		groups = append(groups, existing("sg-", group))
	}
	return groups
}

// isID tells subnet-0a1b from a Name tag such as subnet-private-a.
func isID(prefix, text string) bool {
	rest, ok := strings.CutPrefix(text, prefix)
	return ok && rest != "" && !strings.Contains(rest, "-")
}

func existing(idPrefix, idOrName string) machinev1.AWSResourceReference {
	if isID(idPrefix, idOrName) {
		return machinev1.AWSResourceReference{ID: &idOrName}
	}
	return named(idOrName)
}

func named(names ...string) machinev1.AWSResourceReference {
	return machinev1.AWSResourceReference{Filters: []machinev1.Filter{{Name: "tag:Name", Values: names}}}
}

func rootVolume(disk spec.PoolDisk) *machinev1.EBSBlockDeviceSpec {
	volume := &machinev1.EBSBlockDeviceSpec{VolumeSize: new(gibibytes(disk)), VolumeType: &disk.Type, Encrypted: disk.Encrypted}
	if disk.IOPS != 0 {
		volume.Iops = &disk.IOPS
	}
	if disk.KMSKey != "" {
		volume.KMSKey.ARN = &disk.KMSKey
	}
	return volume
}

// gibibytes rounds up, as EBS sells whole ones.
func gibibytes(disk spec.PoolDisk) int64 { return (disk.Size.Value() + 1<<30 - 1) >> 30 }

func spotOptions(pool *spec.Pool) *machinev1.SpotMarketOptions {
	switch {
	case !pool.IsSpot():
		return nil
	case pool.Spot.MaxPrice == "":
		return &machinev1.SpotMarketOptions{}
	}
	return &machinev1.SpotMarketOptions{MaxPrice: &pool.Spot.MaxPrice}
}

func (z zonal) tags() []machinev1.TagSpecification {
	owner := "kubernetes.io/cluster/" + z.aws.InfraID
	tags := []machinev1.TagSpecification{{Name: owner, Value: "owned"}}
	for _, name := range slices.Sorted(maps.Keys(z.pool.Tags)) {
		if name != owner {
			tags = append(tags, machinev1.TagSpecification{Name: name, Value: z.pool.Tags[name]})
		}
	}
	return tags
}
