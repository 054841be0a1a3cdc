package plan

import (
	"cmp"
	"fmt"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/platform"
)

const (
	kindAutoscaler = "MachineAutoscaler"

	machine  = "spec.template.spec."
	provider = machine + "providerSpec.value."
	aws      = "/spec.platform.aws."
)

var (
	newMachinesOnly = outcome{NoEffect, "only machines made from now on get it; to replace the others, delete them one at a time with oc delete machine"}
	installOnly     = outcome{NoEffect, "only the installer reads it, so an installed cluster stays as it is"}
	fixedInROSA     = outcome{Rejected, "ROSA cannot change that on an existing pool; add a pool of another name, then remove this one"}
	editsInROSA     = outcome{Update, runPoolScript}
	drainsNodes     = outcome{Outage, "nodes are drained and removed, and VMs on them that cannot migrate stop"}
)

var machineSetRules = []fieldRule{
	rule("spec.selector", outcome{Rejected, "a MachineSet's selector cannot change; undo that, or give the pool a new name"}, "name", aws+"infraID"),
	decided("spec.replicas", replicasOutcome, "replicas", "zones", "autoscale", aws+"zones"),
	rule(provider+"ami", newMachinesOnly, "ami", aws+"ami"),
	rule(provider+"blockDevices", newMachinesOnly, "disk"),
	rule(provider+"spotMarketOptions", newMachinesOnly, "spot"),
	rule(provider+"subnet", newMachinesOnly, "subnets", aws+"subnets", "zones", aws+"infraID"),
	rule(provider+"placement", newMachinesOnly, "zones", aws+"zones", aws+"region"),
	rule(provider+"iamInstanceProfile", newMachinesOnly, "iamProfile", aws+"infraID"),
	rule(provider+"*", newMachinesOnly, "$", aws+"$", "os", aws+"infraID"),
	rule(machine+"metadata", newMachinesOnly, "labels", "role", "os", "/spec.operators.odf"),
	rule(machine+"taints", newMachinesOnly, "taints", "role", "/spec.operators.odf"),
	rule("spec.template", newMachinesOnly, "role", "os", aws+"infraID"),
	rule("metadata.labels", applies, aws+"infraID"),
}

var rosaPoolRules = []fieldRule{
	decided("maxReplicas", rosaSizeOutcome, "replicas", "autoscale", "zones"),
	rule("minReplicas", editsInROSA, "replicas", "autoscale", "zones"),
	rule("autoscale", editsInROSA, "autoscale"),
	rule("labels", editsInROSA, "labels", "role", "/spec.operators.odf"),
	rule("taints", editsInROSA, "taints", "role", "/spec.operators.odf"),
	rule("healthCheck", editsInROSA, "healthCheck"),
	rule("*", fixedInROSA, "$", aws+"$"),
}

var installConfigRules = []fieldRule{
	rule("compute", installOnly, "workers", "hosts", "architecture", aws+"zones"),
	rule("controlPlane", installOnly, "controlPlane", "hosts", "architecture", aws+"zones"),
	rule("networking", installOnly, "network"),
	rule("sshKey", installOnly, "sshKeys"),
	rule("imageDigestSources", installOnly, "mirrors"),
	rule("additionalTrustBundle", installOnly, "trustBundleFile"),
	rule("additionalNTPSources", installOnly, "network.ntp"),
	rule("hosts", installOnly, "hosts", "network"),
	rule("rendezvousIP", installOnly, "rendezvousIP", "hosts"),
	rule("*", installOnly, "$"),
}

var overlayRules = []fieldRule{
	decided("spec.defaultNetwork.ovnKubernetesConfig.hybridOverlayConfig", overlayOutcome, "/spec.network.hybrid"),
}

var storageClusterRules = []fieldRule{
	decided("spec.storageDeviceSets.*.dataPVCTemplate.spec.resources", deviceSizeOutcome, "size"),
	rule("spec.storageDeviceSets.*.dataPVCTemplate", outcome{Rejected, "the devices exist and cannot change; undo that"}, "storageClass"),
}

var subscriptionRules = []fieldRule{
	rule("spec.channel", outcome{Update, "the operator upgrades along the new channel, and never downgrades"}, "channel", "/spec.version"),
	rule("spec.installPlanApproval", applies, "approval"),
	rule("spec.*", applies, "$"),
}

// ceiling returns the most machines that the autoscaler may give a MachineSet, or 0 if there is none.
func (s *state) ceiling(set *object) int64 {
	scaler := s.byID[kube.ID{GroupKind: schema.GroupKind{Group: "autoscaling.openshift.io", Kind: kindAutoscaler}, Namespace: set.Namespace, Name: set.Name}]
	if scaler == nil {
		return 0
	}
	return int64(as[apis.Object[apis.MachineAutoscalerSpec]](scaler).Spec.MaxReplicas)
}

// replicasOf gives the API's default where a MachineSet says nothing.
func replicasOf(set *object) int64 {
	return int64(*cmp.Or(as[machinev1.MachineSet](set).Spec.Replicas, new(int32(1))))
}

func replicasOutcome(c *comparison, set *object, _ difference) outcome {
	switch {
	// Only an Application is told to leave the number alone.
	case c.after.ceiling(set) > 0 && set.app != nil:
		return outcome{NoEffect, "the autoscaler decides how many machines there are"}
	case c.before.ceiling(set.counterpart) == 0 && replicasOf(set) < replicasOf(set.counterpart):
		return drainsNodes
	}
	return applies
}

// deletedMachines covers the deletions that take nodes away. It returns nil for any other.
func (c *comparison) deletedMachines(o *object, path, what string) []Change {
	if o.Kind == kindMachineSet && max(replicasOf(o), c.before.ceiling(o)) > 0 {
		advice := "migrate the VMs off them first"
		if o.counterpart != nil {
			advice = "to keep them, " + protectFirst + " on it, with patches"
		}
		return []Change{change(o.ID, Outage, path, "%s, and its nodes with it; %s", what, advice)}
	}
	set := c.after.byID[kube.ID{GroupKind: schema.GroupKind{Group: machinev1.GroupName, Kind: kindMachineSet}, Namespace: o.Namespace, Name: o.Name}]
	if o.Kind == kindAutoscaler && o.counterpart == nil && set != nil && replicasOf(set) < c.before.ceiling(o) {
		return []Change{change(o.ID, Outage, path, "%s, so the pool goes back to %d machines from up to %d; set replicas to what it has now",
			what, replicasOf(set), c.before.ceiling(o))}
	}
	return nil
}

func rosaSizeOutcome(_ *comparison, pool *object, _ difference) outcome {
	if as[platform.PoolSettings](pool).MaxReplicas < as[platform.PoolSettings](pool.counterpart).MaxReplicas {
		return outcome{Outage, drainsNodes.note + "; " + runPoolScript}
	}
	return editsInROSA
}

func overlayOutcome(_ *comparison, _ *object, d difference) outcome {
	if d.was == nil && d.field[len(d.field)-1] == "hybridOverlayConfig" {
		return applies
	}
	return outcome{Rejected, "a running hybrid overlay cannot change; undo that, unless the cluster is not installed yet"}
}

func deviceSizeOutcome(_ *comparison, _ *object, d difference) outcome {
	if was, is := kube.Quantity(d.was), kube.Quantity(d.is); was != nil && is != nil && is.Cmp(*was) < 0 {
		return outcome{Rejected, fmt.Sprintf("the devices cannot shrink; write %s again", was)}
	}
	return applies
}
