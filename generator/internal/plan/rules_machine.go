package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

const (
	machine  = "spec.template.spec."
	provider = machine + "providerSpec.value."
	// platformField starts a cause that is a field of the Cluster's platform, whichever that is.
	platformField = "/spec.platform.*."
)

var (
	newMachinesOnly = outcome{NoEffect, "only machines made from now on get it"}
	// clusterOwned is for the boot image, which the Machine Config Operator keeps up to date.
	clusterOwned = outcome{NoEffect, "a sync leaves that to the cluster, so only MachineSets made from now on get it"}
	// frozenList is for the list that holds it: to leave one field of a list alone, Argo CD leaves them all.
	frozenList  = outcome{Manual, "no sync changes the list that holds the boot image, so the MachineSet would stay out of sync"}
	drainsNodes = outcome{Outage, "nodes are drained and removed, and VMs on them that cannot migrate stop"}
)

var machineSetRules = []fieldRule{
	rule("spec.selector", outcome{Rejected, "a MachineSet's selector cannot change; undo that, or give the pool a new name"}, "name", platformField+"infraID"),
	decided("spec.replicas", replicasOutcome, "replicas", "autoscale", "zones", platformField+"zones"),
	{field: provider + "*", decide: providerOutcome, causesOf: providerCauses},
	rule(machine+"metadata", newMachinesOnly, "labels", "role", "os", "/spec.operators.odf"),
	rule(machine+"taints", newMachinesOnly, "taints", "role", "/spec.operators.odf"),
	rule("spec.template", newMachinesOnly, "role", "os", platformField+"infraID"),
	rule("metadata.labels", applies, platformField+"infraID"),
}

func providerOutcome(_ *comparison, set *estate.Object, d difference) outcome {
	if set.IsIgnored(pointerTo(d.field)) {
		return clusterOwned
	}
	// Lists whose items have no names differ as a whole, so the boot image may lie below the difference.
	value := platform.ProviderSpecIn(set.Fields())
	known := platforms.ProviderSpecOf(value)
	if known == nil {
		return newMachinesOnly
	}
	image := slices.Concat(platform.ProviderPath, known.ImagePath(value))
	switch {
	case !isAbove(d.field, strings.Join(image, ".")) || !set.IsIgnored(pointerTo(image)):
		return newMachinesOnly
	case differOnlyAt(d.was, d.is, image[len(d.field):]):
		return clusterOwned
	}
	return frozenList
}

// differOnlyAt reports whether two lists are equal but for the field of one item that the keys lead to.
func differOnlyAt(was, is any, keys []string) bool {
	without := func(value any) any {
		value = runtime.DeepCopyJSONValue(value)
		holder, _ := untyped.At(value, keys[:len(keys)-1]...).(untyped.Map)
		delete(holder, keys[len(keys)-1])
		return value
	}
	return reflect.DeepEqual(without(was), without(is))
}

// providerCauses asks the MachineSet's platform.
func providerCauses(set *estate.Object, field string) []string {
	if known := platforms.ProviderSpecOf(platform.ProviderSpecIn(set.Fields())); known != nil {
		return known.Causes[field]
	}
	return nil
}

var managedPoolRules = []fieldRule{
	decided("maxReplicas", poolSizeOutcome, "replicas", "autoscale", "zones"),
	decided("minReplicas", poolEditOutcome, "replicas", "autoscale", "zones"),
	decided("autoscale", poolEditOutcome, "autoscale"),
	decided("labels", poolEditOutcome, "labels", "role", "/spec.operators.odf"),
	decided("taints", poolEditOutcome, "taints", "role", "/spec.operators.odf"),
	decided("healthCheck", poolEditOutcome, "healthCheck"),
	decided("*", func(_ *comparison, pool *estate.Object, _ difference) outcome {
		return outcome{Rejected, pool.Pool.Service + " cannot change that on an existing pool; add a pool of another name, then remove this one"}
	}, "$", platformField+"$"),
}

func poolEditOutcome(_ *comparison, pool *estate.Object, _ difference) outcome {
	return outcome{Update, runScript(pool)}
}

func poolSizeOutcome(_ *comparison, pool *estate.Object, _ difference) outcome {
	if estate.As[platform.PoolSettings](pool).MaxReplicas < estate.As[platform.PoolSettings](pool.Counterpart).MaxReplicas {
		return outcome{Outage, drainsNodes.note + "; " + runScript(pool)}
	}
	return outcome{Update, runScript(pool)}
}

// ceiling returns the most machines that the autoscaler may give a MachineSet, or 0 if there is none.
func ceiling(side *estate.Estate, set kube.ID) int64 {
	for _, scaler := range side.OfKind(kube.MachineAutoscaler, set.Cluster) {
		if scaler.Mentions(set.Name) && scalingOf(scaler).ScaleTargetRef.Name == set.Name {
			return int64(scalingOf(scaler).MaxReplicas)
		}
	}
	return 0
}

func scalingOf(scaler *estate.Object) apis.MachineAutoscalerSpec {
	return estate.As[apis.Object[apis.MachineAutoscalerSpec]](scaler).Spec
}

// replicasOf gives the API's default where a MachineSet says nothing.
func replicasOf(set *estate.Object) int64 {
	return int64(*cmp.Or(estate.As[machinev1.MachineSet](set).Spec.Replicas, new(int32(1))))
}

func replicasOutcome(c *comparison, set *estate.Object, d difference) outcome {
	const replicas = "/spec/replicas"
	old := set.Counterpart
	switch shrinks := replicasOf(set) < replicasOf(old); {
	// An Application that is new knows from the start.
	case shrinks && set.IsIgnored(replicas) && old.App != nil && !old.IsIgnored(replicas):
		return outcome{Outage, fmt.Sprintf("its Application may sync before it is told to leave the number alone, and then %s; "+
			"keep replicas as it was beside autoscale in this commit", drainsNodes.note)}
	case shrinks && set.IsIgnored(replicas) && d.is == nil && old.App != nil && set.App.IsAppliedByHand():
		return outcome{Manual, fmt.Sprintf("unless %s has been applied again since the pool got autoscale, %s", set.App.ID, drainsNodes.note)}
	case set.IsIgnored(replicas):
		return outcome{NoEffect, "the autoscaler decides how many machines there are"}
	case shrinks && ceiling(c.before, set.ID) == 0:
		return drainsNodes
	case shrinks && d.is == nil:
		return outcome{Update, "the autoscaler decides from now on; if you apply it by hand, " +
			"run `oc apply set-last-applied` on it first, or it drops to one machine"}
	}
	return applies
}

// deletedMachines describes the deletion of a MachineSet or its autoscaler, either of which may take nodes away.
func (c *comparison) deletedMachines(o *estate.Object, path, what string) Change {
	id := o.ID
	if o.Is(kube.MachineAutoscaler) {
		id = o.Sibling(kube.MachineSet, scalingOf(o).ScaleTargetRef.Name)
	}
	most, set := ceiling(c.before, id), c.after.Find(id)
	switch {
	case o.Is(kube.MachineSet) && max(replicasOf(o), most) > 0:
		advice := "migrate the VMs off them first"
		if o.Counterpart != nil {
			advice = "to keep them, " + protectFirst + " on it, with patches"
		}
		return change(o.ID, Outage, path, "%s, and its nodes with it; %s", what, advice)
	case !c.isGone(o):
		return change(o.ID, Update, path, "%s", what)
	case o.Is(kube.MachineAutoscaler) && set != nil && ceiling(c.after, id) == 0 && replicasOf(set) < most:
		return change(o.ID, Outage, path, "%s, so the pool goes back to %d machines from up to %d; set replicas to what it has now",
			what, replicasOf(set), most)
	}
	return change(o.ID, Delete, path, "%s", what)
}
