package aws

import (
	"cmp"

	"virtwave.dev/virtwave/generator/internal/platform"
)

// ManagedPools returns the pools that the script and the Terraform create.
func (c rosa) ManagedPools() *platform.ManagedPools {
	managed := &platform.ManagedPools{Service: "ROSA", Script: rosaScriptFile}
	for _, p := range allROSAPools(c.Cluster) {
		settings := platform.PoolSettings{
			InstanceType: p.InstanceType, Zone: p.zone, Subnet: p.subnet, DiskGiB: p.Disk.GiB(),
			SecurityGroups: p.SecurityGroups, Tags: p.Tags,
			Autoscale: p.Autoscale != nil, MaxReplicas: p.most, AutoRepair: isHosted(c.Cluster) && p.autoRepair(),
			Labels: p.NodeLabels, Taints: p.NodeTaints,
		}
		if p.Autoscale != nil {
			settings.MinReplicas = p.fewest
		}
		if p.IsSpot() {
			settings.SpotPrice = new("up to " + cmp.Or(p.Spot.MaxPrice, "on demand"))
		}
		managed.Pools = append(managed.Pools, platform.ManagedPool{
			Name: p.name, Origin: p.Pool, Settings: settings,
			Delete: []string{"rosa", "delete", "machinepool", p.name, "--cluster", c.Metadata.Name},
		})
	}
	return managed
}
