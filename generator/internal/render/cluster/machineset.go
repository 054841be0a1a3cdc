package cluster

import (
	"cmp"
	"encoding/json"
	"strings"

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
	clusterLabel    = "machine.openshift.io/cluster-api-cluster"
	machineSetLabel = "machine.openshift.io/cluster-api-machineset"
)

// zonal is a pool's part in one zone, which is one MachineSet.
type zonal struct {
	sets  platform.MachineSets
	pool  *spec.Pool
	share spec.Share
}

func machines(c *spec.Cluster) []*bundle.Object {
	on := platforms.Of(c)
	sets := on.MachineSets()
	if sets == nil {
		return nil
	}
	var objects []*bundle.Object
	add := func(o *bundle.Object) {
		o.Layer, o.Wave = machinesLayer, machinesLayer.Wave
		objects = append(objects, o)
	}
	var firstScaled *spec.Pool
	for _, pool := range c.Spec.AllPools {
		for _, share := range pool.Shares {
			z := zonal{sets, pool, share}
			add(&bundle.Object{
				Body: z.machineSet(c.Spec.GitOps != nil), Origin: pool, ClusterOwned: z.drift(platforms.DefinitionOf(c).ProviderSpec),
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

func (z zonal) name() string {
	switch {
	case z.pool.Name == "":
		return spec.MachineSetName(z.sets.InfraID(), z.pool.Key, z.share.Zone)
	case len(z.pool.Shares) > 1:
		return z.pool.Name + "-" + z.share.Zone
	}
	return z.pool.Name
}

func (z zonal) selector() map[string]string {
	return map[string]string{clusterLabel: z.sets.InfraID(), machineSetLabel: z.name()}
}

func (z zonal) drift(provider *platform.ProviderSpec) []string {
	var pointers []string
	if z.isAutoscaled() {
		pointers = append(pointers, "/spec/replicas")
	}
	// The Machine Config Operator keeps CoreOS boot images up to date.
	if z.pool.OS != spec.Windows {
		pointers = append(pointers, "/spec/template/spec/providerSpec/value/"+strings.Join(provider.ImagePath, "/"))
	}
	return pointers
}

func (z zonal) machineSet(driftIsIgnored bool) *machinev1.MachineSet {
	labels, role := z.selector(), cmp.Or(z.pool.Role, spec.Worker)
	if z.pool.OS == spec.Windows {
		labels["machine.openshift.io/os-id"], role = "Windows", spec.Worker
	}
	labels["machine.openshift.io/cluster-api-machine-role"] = role
	labels["machine.openshift.io/cluster-api-machine-type"] = role
	provider, _ := json.Marshal(z.sets.ProviderSpec(z.pool, z.share.Zone)) // There is only text, numbers and booleans.
	return &machinev1.MachineSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: "MachineSet"},
		ObjectMeta: metav1.ObjectMeta{Name: z.name(), Namespace: kube.MachineNamespace, Labels: map[string]string{clusterLabel: z.sets.InfraID()}},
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
