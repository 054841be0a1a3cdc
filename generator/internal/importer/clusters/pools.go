package clusters

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

const machineLabel = "machine.openshift.io/"

// machineSet is one zone of a pool.
type machineSet struct {
	*source
	spec     machinev1.MachineSetSpec
	provider machinev1.AWSMachineProviderConfig
	infraID  string
	// pool is its key under pools.
	pool string
}

func newMachineSet(s *source) *machineSet {
	draft.DropOldDelivery(s.fields)
	fill(draft.Map(s.fields, "metadata"), draft.Fields{"namespace": "openshift-machine-api"})
	set := &machineSet{source: s, spec: decode[machinev1.MachineSetSpec](draft.Map(s.fields, "spec")), provider: decode[machinev1.AWSMachineProviderConfig](providerOf(s.fields))}
	set.infraID = cmp.Or(set.spec.Selector.MatchLabels[machineLabel+"cluster-api-cluster"], set.spec.Template.Labels[machineLabel+"cluster-api-cluster"])
	return set
}

func providerOf(set draft.Fields) draft.Fields {
	return draft.Map(set, "spec", "template", "spec", "providerSpec", "value")
}

func (m *machineSet) zone() string { return m.provider.Placement.AvailabilityZone }

func (m *machineSet) isWindows() bool {
	return m.spec.Template.Labels[machineLabel+"os-id"] == "Windows"
}

// describe says all but the zone, the replicas and the subnet, so that the sets of one pool come out equal.
func (m *machineSet) describe(aws *spec.AWS) draft.Fields {
	provider := m.provider
	pool := spec.Pool{
		InstanceType: provider.InstanceType, AMI: draft.Unless(aws.AMI, draft.ValueOf(provider.AMI.ID)),
		Labels: maps.Clone(m.spec.Template.Spec.Labels), Tags: map[string]string{},
		IAMProfile: draft.Unless(m.infraID+"-worker-profile", draft.ValueOf(draft.ValueOf(provider.IAMInstanceProfile).ID)),
	}
	for _, taint := range m.spec.Template.Spec.Taints {
		pool.Taints = append(pool.Taints, spec.Taint{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
	}
	role := m.spec.Template.Labels[machineLabel+"cluster-api-machine-role"]
	if value, labelled := pool.Labels[spec.RoleLabelPrefix+role]; labelled && value == "" {
		pool.Role = role
		delete(pool.Labels, spec.RoleLabelPrefix+role)
	}
	if m.isWindows() {
		pool.OS, pool.Role = spec.Windows, draft.Unless("worker", pool.Role)
	}
	for _, group := range provider.SecurityGroups {
		if name := idOrName(group); name != "" {
			// The installer's groups have had several names, so the ones in use are written out.
			pool.SecurityGroups, pool.InstallerGroups = append(pool.SecurityGroups, name), new(false)
		}
	}
	for _, tag := range provider.Tags {
		if shared, isShared := aws.Tags[tag.Name]; tag.Name != "kubernetes.io/cluster/"+m.infraID && (!isShared || shared != tag.Value) {
			pool.Tags[tag.Name] = tag.Value
		}
	}
	if len(provider.BlockDevices) > 0 {
		pool.Disk = rootDisk(draft.ValueOf(provider.BlockDevices[0].EBS))
	}
	if spot := provider.SpotMarketOptions; spot != nil {
		pool.Spot = &spec.Spot{MaxPrice: draft.ValueOf(spot.MaxPrice)}
	}
	fields := draft.FieldsOf(pool)
	draft.Shorten(fields, "disk", "size")
	if pool.Spot != nil && pool.Spot.MaxPrice == "" {
		fields["spot"] = true
	}
	return fields
}

func rootDisk(volume machinev1.EBSBlockDeviceSpec) spec.PoolDisk {
	disk := spec.PoolDisk{
		Type: draft.Unless("gp3", draft.ValueOf(volume.VolumeType)), IOPS: draft.ValueOf(volume.Iops), KMSKey: draft.ValueOf(volume.KMSKey.ARN),
	}
	if gibibytes := draft.Unless(120, draft.ValueOf(volume.VolumeSize)); gibibytes != 0 {
		disk.Size = *resource.NewQuantity(gibibytes<<30, resource.BinarySI)
	}
	if volume.Encrypted != nil && !*volume.Encrypted {
		disk.Encrypted = volume.Encrypted
	}
	return disk
}

func idOrName(reference machinev1.AWSResourceReference) string {
	if filters := reference.Filters; len(filters) == 1 && filters[0].Name == "tag:Name" && len(filters[0].Values) > 0 {
		return filters[0].Values[0]
	}
	return draft.ValueOf(reference.ID)
}

// describeAWS adds to the platform what only MachineSets and metadata.json know.
func (c *cluster) describeAWS(aws *spec.AWS) {
	aws.InfraID = c.infraID
	if c.metadata != nil {
		aws.Region = cmp.Or(aws.Region, draft.ValueOf(decode[installed](c.metadata.fields).AWS).Region)
	}
	for _, set := range c.sets {
		aws.Region = cmp.Or(aws.Region, set.provider.Placement.Region)
		if !set.isWindows() {
			aws.AMI = cmp.Or(aws.AMI, draft.ValueOf(set.provider.AMI.ID))
		}
	}
}

// describePools makes one pool of the like sets that are named <infraID>-<pool>-<zone>, and one of each other set.
func (c *cluster) describePools(aws *spec.AWS) draft.Fields {
	pools, members := draft.Fields{}, map[string][]*machineSet{}
	for _, set := range c.sets {
		fields := set.describe(aws)
		stem, hasPrefix := strings.CutPrefix(set.name(), c.infraID+"-")
		key, hasZone := strings.CutSuffix(stem, "-"+set.zone())
		if !hasPrefix || !hasZone || key != valid.CleanName(key) || pools[key] != nil && !reflect.DeepEqual(pools[key], fields) {
			fields["name"], key = set.name(), valid.CleanName(stem)
			for i := 2; pools[key] != nil; i++ {
				key = valid.CleanName(stem) + "-" + strconv.Itoa(i)
			}
		}
		set.pool, pools[key], members[key] = key, fields, append(members[key], set)
	}
	for key, sets := range members {
		place(draft.Map(pools, key), sets)
	}
	return pools
}

func place(pool draft.Fields, sets []*machineSet) {
	zones, subnets := draft.Fields{}, draft.Fields{}
	for _, set := range sets {
		zones[set.zone()] = int64(*cmp.Or(set.spec.Replicas, new(int32(1))))
		if subnet := idOrName(set.provider.Subnet); subnet != "" {
			subnets[set.zone()] = subnet
		}
	}
	if pool["zones"] = zones; len(subnets) == len(zones) {
		pool["subnets"] = subnets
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

// alignMachineSet takes out of the comparison the zero values that the Machine API writes.
func alignMachineSet(got, want draft.Fields) {
	kube.DropDefaults(kube.MachineSet, got)
	kube.DropDefaults(kube.MachineSet, want)
	draft.AllowDelivery(got, want)
	draft.FollowOrder(providerOf(got), providerOf(want), "tags")
}
