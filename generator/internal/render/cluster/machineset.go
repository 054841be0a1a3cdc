package cluster

import (
	"cmp"
	"encoding/json"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const (
	clusterLabel    = machinev1.MachineClusterIDLabel
	machineSetLabel = "machine.openshift.io/cluster-api-machineset"
	typeLabel       = "machine.openshift.io/cluster-api-machine-type"
)

// zonal is a pool's part in one zone, which is one MachineSet.
type zonal struct {
	infraID  string
	provider *platform.ProviderSpec
	pool     *spec.Pool
	share    spec.Share
	// value is its providerSpec.value.
	value map[string]any
}

// zonesOf is for a Cluster whose platform has MachineSets.
func zonesOf(c *spec.Cluster, pool *spec.Pool) (zones []zonal) {
	sets, provider := platforms.Of(c).MachineSets(), platforms.DefinitionOf(c).ProviderSpec
	for _, share := range pool.Shares {
		zones = append(zones, zonal{sets.InfraID(), provider, pool, share, sets.ProviderSpec(pool, share.Zone)})
	}
	return zones
}

func machines(c *spec.Cluster) []*bundle.Object {
	on := platforms.Of(c)
	if on.MachineSets() == nil {
		return nil
	}
	var objects []*bundle.Object
	add := func(o *bundle.Object) {
		o.Layer, o.Wave = machinesLayer, machinesLayer.Wave
		objects = append(objects, o)
	}
	var firstScaled *spec.Pool
	for _, pool := range c.Spec.AllPools {
		for _, z := range zonesOf(c, pool) {
			add(&bundle.Object{
				Body: z.machineSet(c.Spec.GitOps != nil), Origin: pool,
				// Windows nodes need an operator from a later wave, and spot capacity may never come.
				Unawaited: pool.OS == spec.Windows || pool.IsSpot(),
			})
			if z.isAutoscaled() {
				add(&bundle.Object{Body: z.autoscaler(), Origin: pool.At("autoscale")})
				firstScaled = cmp.Or(firstScaled, pool)
			}
			if pool.IsHealthChecked() {
				add(&bundle.Object{Body: z.healthCheck(on.Hardware(pool)), Origin: pool.At("healthCheck")})
			}
		}
	}
	if firstScaled != nil {
		add(&bundle.Object{Body: clusterAutoscaler(), Origin: firstScaled.At("autoscale")})
	}
	return objects
}

func isForODF(pool *spec.Pool) bool {
	_, labelled := pool.NodeLabels[kube.ODFLabel]
	return labelled
}

// hasShortName is true of a set whose name has no room for the infraID or a region.
func (z zonal) hasShortName() bool { return z.pool.OS == spec.Windows && z.provider.MaxWindowsName > 0 }

func (z zonal) suffix() string {
	if z.hasShortName() {
		return z.share.Zone
	}
	return z.provider.SuffixOf(z.value, z.share.Zone)
}

func (z zonal) name() string {
	switch {
	case z.pool.Name != "":
		return z.pool.NameInZone(z.pool.Name, z.suffix())
	case z.hasShortName():
		return spec.Suffixed(z.pool.Key, z.suffix())
	}
	return spec.MachineSetName(z.infraID, z.pool.Key, z.suffix())
}

func (z zonal) selector() map[string]string {
	return map[string]string{clusterLabel: z.infraID, machineSetLabel: z.name()}
}

func (z zonal) machineSet(driftIsIgnored bool) *machinev1.MachineSet {
	labels, role := z.selector(), cmp.Or(z.pool.Role, spec.Worker)
	if z.pool.OS == spec.Windows {
		labels[platform.OSLabel], role = platform.OSWindows, spec.Worker
	}
	labels[platform.RoleLabel], labels[typeLabel] = role, role
	own := map[string]string{clusterLabel: z.infraID}
	if z.provider.RoleOnSet {
		own[platform.RoleLabel], own[typeLabel] = role, role
	}
	provider, _ := json.Marshal(z.value) // There is only text, numbers and booleans.
	return &machinev1.MachineSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: "MachineSet"},
		ObjectMeta: metav1.ObjectMeta{Name: z.name(), Namespace: kube.MachineNamespace, Labels: own},
		Spec: machinev1.MachineSetSpec{
			Replicas: z.replicas(driftIsIgnored),
			Selector: metav1.LabelSelector{MatchLabels: z.selector()},
			Template: machinev1.MachineTemplateSpec{
				ObjectMeta: machinev1.ObjectMeta{Labels: labels},
				Spec: machinev1.MachineSpec{
					ObjectMeta:   machinev1.ObjectMeta{Labels: z.pool.NodeLabels},
					Taints:       z.pool.NodeTaints,
					ProviderSpec: machinev1.ProviderSpec{Value: &runtime.RawExtension{Raw: provider}},
				},
			},
		},
	}
}
