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

	"virtwave.dev/virtwave/generator/internal/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

const (
	machineNamespace  = "openshift-machine-api"
	machineAPIVersion = "machine.openshift.io/v1beta1"

	clusterLabel    = "machine.openshift.io/cluster-api-cluster"
	machineSetLabel = "machine.openshift.io/cluster-api-machineset"
)

// zonal is a pool's part in one zone, which is one MachineSet.
type zonal struct {
	aws   *spec.AWS
	pool  *spec.Pool
	share spec.Share
}

func machines(c *spec.Cluster) []*bundle.Object {
	var objects []*bundle.Object
	add := func(o *bundle.Object) {
		o.Layer, o.Wave = machinesLayer, machinesLayer.Wave
		objects = append(objects, o)
	}
	var firstScaled *spec.Pool
	for _, pool := range c.Spec.AllPools {
		for _, share := range pool.Shares {
			z := zonal{c.Spec.Platform.AWS, pool, share}
			add(&bundle.Object{
				Body: z.machineSet(c.Spec.GitOps != nil), Origin: pool, Drift: z.drift(), Protected: holdsStorage(pool),
				// Windows nodes need an operator from a later wave, and spot capacity may never come.
				Unawaited: pool.OS == spec.Windows || pool.IsSpot(),
			})
			if z.isAutoscaled() {
				add(&bundle.Object{Body: z.autoscaler(), Origin: pool.At("autoscale")})
				firstScaled = cmp.Or(firstScaled, pool)
			}
			if pool.HealthCheck {
				add(&bundle.Object{Body: z.healthCheck(), Origin: pool.At("healthCheck")})
			}
		}
	}
	if firstScaled != nil {
		add(&bundle.Object{Body: clusterAutoscaler(), Origin: firstScaled.At("autoscale")})
	}
	return objects
}

func holdsStorage(pool *spec.Pool) bool { return pool.Role == spec.StorageRole || isForODF(pool) }

func isForODF(pool *spec.Pool) bool {
	_, labelled := pool.NodeLabels[spec.ODFLabel]
	return labelled
}

func (z zonal) name() string {
	switch {
	case z.pool.Name == "":
		return z.aws.InfraID + "-" + z.pool.Key + "-" + z.share.Zone
	case len(z.pool.Shares) > 1:
		return z.pool.Name + "-" + z.share.Zone
	}
	return z.pool.Name
}

func (z zonal) selector() map[string]string {
	return map[string]string{clusterLabel: z.aws.InfraID, machineSetLabel: z.name()}
}

func (z zonal) drift() []string {
	var pointers []string
	if z.isAutoscaled() {
		pointers = append(pointers, "/spec/replicas")
	}
	// The Machine Config Operator keeps CoreOS boot images up to date.
	if z.pool.OS != spec.Windows {
		pointers = append(pointers, "/spec/template/spec/providerSpec/value/ami")
	}
	return pointers
}

func (z zonal) machineSet(driftIsIgnored bool) *machinev1.MachineSet {
	labels, role := z.selector(), cmp.Or(z.pool.Role, "worker")
	if z.pool.OS == spec.Windows {
		labels["machine.openshift.io/os-id"], role = "Windows", "worker"
	}
	labels["machine.openshift.io/cluster-api-machine-role"] = role
	labels["machine.openshift.io/cluster-api-machine-type"] = role
	return &machinev1.MachineSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: machineAPIVersion, Kind: "MachineSet"},
		ObjectMeta: metav1.ObjectMeta{Name: z.name(), Namespace: machineNamespace, Labels: map[string]string{clusterLabel: z.aws.InfraID}},
		Spec: machinev1.MachineSetSpec{
			Replicas: z.replicas(driftIsIgnored),
			Selector: metav1.LabelSelector{MatchLabels: z.selector()},
			Template: machinev1.MachineTemplateSpec{
				ObjectMeta: machinev1.ObjectMeta{Labels: labels},
				Spec: machinev1.MachineSpec{
					ObjectMeta:   machinev1.ObjectMeta{Labels: z.pool.NodeLabels},
					Taints:       z.pool.NodeTaints,
					ProviderSpec: machinev1.ProviderSpec{Value: embedded(z.provider())},
				},
			},
		},
	}
}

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
