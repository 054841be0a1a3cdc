package plan

import (
	"fmt"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
)

var (
	installOnly = outcome{NoEffect, "only the installer reads it, so an installed cluster stays as it is"}
	fixedInROSA = outcome{Rejected, "ROSA cannot change that on an existing pool; add a pool of another name, then remove this one"}
	editsInROSA = outcome{Update, runPoolScript}
)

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

func rosaSizeOutcome(_ *comparison, pool *estate.Object, _ difference) outcome {
	if estate.As[cluster.ROSASettings](pool).MaxReplicas < estate.As[cluster.ROSASettings](pool.Counterpart).MaxReplicas {
		return outcome{Outage, drainsNodes.note + "; " + runPoolScript}
	}
	return editsInROSA
}

func overlayOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	if d.was == nil && d.field[len(d.field)-1] == "hybridOverlayConfig" {
		return applies
	}
	return outcome{Rejected, "a running hybrid overlay cannot change; undo that, unless the cluster is not installed yet"}
}

func deviceSizeOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	if was, is := kube.Quantity(d.was), kube.Quantity(d.is); was != nil && is != nil && is.Cmp(*was) < 0 {
		return outcome{Rejected, fmt.Sprintf("the devices cannot shrink; write %s again", was)}
	}
	return applies
}
