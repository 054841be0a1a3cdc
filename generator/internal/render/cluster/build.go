// Package cluster checks and builds what a Cluster gains after its install: machines, operators, and what Argo CD needs to deliver them.
package cluster

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/handwritten"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The layers of a Cluster. No object's wave is later than its layer's, and the last of each layer has the layer's own,
// so a wave written on a resource means the same in every layout.
var (
	argoLayer      = bundle.Layer{Name: "argocd", Wave: 1}
	machinesLayer  = bundle.Layer{Name: "machines", Wave: 2}
	operatorsLayer = bundle.Layer{Name: "operators", Wave: 3}
	operandsLayer  = bundle.Layer{Name: "operands", Wave: 4}
	workloadsLayer = bundle.Layer{Name: "workloads", Wave: 5}

	layers = []bundle.Layer{argoLayer, machinesLayer, operatorsLayer, operandsLayer, workloadsLayer}
)

// Listed is a Workload that the Cluster delivers, already rendered.
type Listed struct {
	*spec.Workload
	Bundle *bundle.Bundle
}

// Build adds the Cluster's objects to the bundle, with the patches that merge each operator's spec.
// It copes with a spec that has errors, so that the mistakes in its patches are found in the same run.
func Build(c *spec.Cluster, workloads []Listed, into *bundle.Bundle) {
	into.Add(machines(c)...)
	into.Add(vfioConfigs(c)...)
	into.Add(catalogs(c)...)
	addOperators(c, into)
	into.Add(clusterVersion(c)...)
	into.Add(resources(c)...)
	checkCatalogWaves(c, into)
	Deliver(c, workloads, into)
}

// AddsAnything reports whether a Cluster that has passed its checks renders any object of its own, other than for Argo CD.
func AddsAnything(c *spec.Cluster) bool {
	return len(c.Spec.Resources)+len(installations(c))+len(c.Spec.Catalogs) > 0 || c.Spec.Upgrade != nil ||
		len(c.Spec.AllPools) > 0 && !c.Spec.IsService()
}

// Deliver adds the Workloads' root Applications, and what Argo CD needs for them and for what the bundle holds already.
func Deliver(c *spec.Cluster, workloads []Listed, into *bundle.Bundle) {
	var health, rightToHealth, roles []*bundle.Object
	if c.Spec.SetsUpArgoCD() {
		health, rightToHealth = healthChecks(c.Spec.GitOps, builtKinds(c, into))
	}
	if c.Spec.GrantsRights() {
		roles = lackingRights(c.Spec.GitOps, into.Objects, workloads)
	}
	into.Add(slices.Concat(rightToHealth, roles, health)...)
	for _, w := range workloads {
		into.Add(&bundle.Object{Body: w.Bundle.Root().Body, Origin: w, Layer: workloadsLayer, Wave: workloadsLayer.Wave, Borrowed: true})
	}
}

func resources(c *spec.Cluster) []*bundle.Object {
	objects := handwritten.Resources(c, "", layers, operandsLayer, c.Diags)
	putSourcesFirst(c, objects)
	for _, o := range objects {
		o.AwaitsCRD = o.Layer.Wave >= operatorsLayer.Wave && !kube.IsBuiltIn(o.ID().Group)
	}
	return objects
}
