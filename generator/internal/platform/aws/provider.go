package aws

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

const providerKind = "AWSMachineProviderConfig"

// ProviderSpec drops the one empty field that the API type insists on.
func (c machineSets) ProviderSpec(pool *spec.Pool, zone string) map[string]any {
	fields, _ := yamlout.Plain(zonal{c.aws, pool, zone}.provider()) // There is only text, numbers and booleans.
	delete(fields.(map[string]any), "capacityReservationId")
	return fields.(map[string]any)
}

// causes follows provider, below.
var causes = map[string][]string{
	"ami":                {"ami", entry + "ami", "os"},
	"instanceType":       {"instanceType"},
	"placement":          {"zones", entry + "zones", entry + "region"},
	"subnet":             {"subnets", entry + "subnets", "zones", entry + "infraID"},
	"securityGroups":     {"securityGroups", entry + "securityGroups", "installerGroups", entry + "infraID"},
	"iamInstanceProfile": {"iamProfile", entry + "infraID"},
	"blockDevices":       {"disk"},
	"spotMarketOptions":  {"spot"},
	"tags":               {"tags", entry + "tags", entry + "infraID"},
	"userDataSecret":     {"os"},
}

const entry = "/spec.platform.aws."

// zonal is a pool's part in one zone.
type zonal struct {
	aws  *spec.AWS
	pool *spec.Pool
	zone string
}

func (z zonal) provider() *machinev1.AWSMachineProviderConfig {
	pool := z.pool
	return &machinev1.AWSMachineProviderConfig{
		TypeMeta:           metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: providerKind},
		AMI:                machinev1.AWSResourceReference{ID: &pool.AMI},
		InstanceType:       pool.InstanceType,
		Placement:          machinev1.Placement{Region: z.aws.Region, AvailabilityZone: z.zone},
		Subnet:             z.subnet(),
		SecurityGroups:     z.securityGroups(),
		IAMInstanceProfile: &machinev1.AWSResourceReference{ID: new(cmp.Or(pool.IAMProfile, z.aws.WorkerProfile()))},
		BlockDevices:       []machinev1.BlockDeviceMappingSpec{{EBS: rootVolume(pool.Disk)}},
		SpotMarketOptions:  spotOptions(pool),
		Tags:               z.tags(),
		CredentialsSecret:  &corev1.LocalObjectReference{Name: "aws-cloud-credentials"},
		UserDataSecret:     &corev1.LocalObjectReference{Name: platform.UserDataSecret(pool)},
	}
}

// subnet lists the names of both eras, since a cluster keeps those it was installed with, and they changed in 4.16.
func (z zonal) subnet() machinev1.AWSResourceReference {
	subnets := z.pool.Subnets
	switch inZone := subnets.ByZone[z.zone]; {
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
	return named(z.aws.InfraID+"-subnet-private-"+z.zone, z.aws.InfraID+"-private-"+z.zone)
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
	volume := &machinev1.EBSBlockDeviceSpec{VolumeSize: new(disk.GiB()), VolumeType: &disk.Type, Encrypted: disk.Encrypted}
	if disk.IOPS != 0 {
		volume.Iops = &disk.IOPS
	}
	if disk.KMSKey != "" {
		volume.KMSKey.ARN = &disk.KMSKey
	}
	return volume
}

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
	owner := z.aws.OwnerTag()
	tags := []machinev1.TagSpecification{{Name: owner, Value: "owned"}}
	for _, name := range slices.Sorted(maps.Keys(z.pool.Tags)) {
		if name != owner {
			tags = append(tags, machinev1.TagSpecification{Name: name, Value: z.pool.Tags[name]})
		}
	}
	return tags
}

func providerProblems(value any) (problems []string) {
	provider := value.(*machinev1.AWSMachineProviderConfig)
	if provider.AMI.ID == nil || *provider.AMI.ID == "" {
		problems = append(problems, "it has no ami.id, and filters do not count; give the id")
	}
	if provider.SpotMarketOptions != nil && provider.CapacityReservationID != "" {
		problems = append(problems, "spot instances cannot use a capacity reservation; remove one")
	}
	return problems
}
