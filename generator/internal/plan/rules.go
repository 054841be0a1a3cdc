package plan

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/render/workload"
)

// fieldRule says what an edit at or below one field does, and which spec fields can cause it.
type fieldRule struct {
	// field is dotted. A * stands for any key, which $ repeats in causes.
	field string
	outcome
	// decide replaces outcome where that depends on the values or on other objects.
	decide func(c *comparison, now *object, d difference) outcome
	// causes are fields of the VM, pool or operator, likeliest first. See site.resolve for their forms.
	causes []string
	// assigned fields are filled in by the cluster, which keeps them when an apply leaves them out.
	assigned bool
}

func rule(field string, result outcome, causes ...string) fieldRule {
	return fieldRule{field: field, outcome: result, causes: causes}
}

func decided(field string, decide func(*comparison, *object, difference) outcome, causes ...string) fieldRule {
	return fieldRule{field: field, decide: decide, causes: causes}
}

func assigned(r fieldRule) fieldRule {
	r.assigned = true
	return r
}

var (
	applies   = outcome{effect: Update}
	immutable = outcome{Rejected, "the cluster refuses that on an existing object; undo it, or give the object a new name"}
)

// fieldRules are tried in order. A field that none covers is simply applied. Values are printed only for the kinds listed here.
var fieldRules = map[string][]fieldRule{
	kindVM:            vmRules,
	kindMachineSet:    machineSetRules,
	kindAutoscaler:    nil,
	kindROSAPool:      rosaPoolRules,
	kindInstallConfig: installConfigRules,
	kindAgentConfig:   installConfigRules,
	kindOverlay:       overlayRules,
	"StorageCluster":  storageClusterRules,
	"Subscription":    subscriptionRules,
	kindSecret: {
		rule("type", immutable),
		decided("data.userData", contentOutcome, userDataCauses...),
		decided("data.networkData", contentOutcome, networkDataCauses...),
		decided("data", contentOutcome, "sshKeys", "sysprep", "/spec.cluster"),
	},
	kindNamespace: {decided("metadata.labels.*", namespaceLabelOutcome, primaryNetworkCause)},
	"ConfigMap":   {decided("data", contentOutcome)},
	"Service": {
		decided("spec.clusterIP", clusterIPOutcome, "service.headless"),
		assigned(rule("spec.ports.*.nodePort", applies, "ports.$")),
		rule("spec.ports.*", applies, "ports.$", "ports"),
		rule("spec.*", applies, "service.$", "ports"),
		rule("metadata.*", applies, "service.$"),
	},
	"Route": {assigned(rule("spec.host", applies, "host")), rule("spec.*", applies, "$")},
	kindApplication: {
		rule("spec.source.targetRevision", applies, "revision"),
		rule("spec.source.plugin", applies, "delivery"),
		rule("spec.source.*", applies, "$", "layout", "delivery", "/metadata.name"),
		rule("spec.destination.namespace", applies, "/spec.namespace", "layout", "/metadata.name"),
		rule("spec.destination.server", applies, "server"),
		rule("spec.syncPolicy.automated", applies, "autoSync"),
		rule("spec.project", applies, "project"),
	},
	"Deployment":         {rule("spec.selector", immutable)},
	"DaemonSet":          {rule("spec.selector", immutable)},
	"StatefulSet":        {rule("spec.selector", immutable), rule("spec.volumeClaimTemplates", immutable), rule("spec.serviceName", immutable)},
	"RoleBinding":        {rule("roleRef", immutable)},
	"ClusterRoleBinding": {rule("roleRef", immutable)},
	kindStorageClass: {
		rule("parameters", immutable, "fileSystemId"), rule("provisioner", immutable), rule("reclaimPolicy", immutable), rule("volumeBindingMode", immutable),
	},
}

// ruleFor returns the first rule that covers the field, and the key that its * matched.
func ruleFor(kind string, field []string) (fieldRule, string) {
	for _, r := range fieldRules[kind] {
		if item, ok := matchField(r.field, field); ok {
			return r, item
		}
	}
	return fieldRule{outcome: applies}, ""
}

func matchField(pattern string, field []string) (item string, ok bool) {
	for key := range strings.SplitSeq(pattern, ".") {
		if len(field) == 0 || key != "*" && key != field[0] {
			return "", false
		}
		if key == "*" {
			item = field[0]
		}
		field = field[1:]
	}
	return item, true
}

// contentOutcome depends on how a VM reads the Secret or ConfigMap.
func contentOutcome(c *comparison, o *object, _ difference) outcome {
	switch u := c.after.vms().users[o.ID]; {
	case u != nil && u.isFirstBoot:
		return c.firstBootOutcome(u.vm)
	case u != nil && u.volume != "":
		return outcome{Restart, "the guest sees it after its next restart"}
	}
	return applies
}

func clusterIPOutcome(_ *comparison, _ *object, d difference) outcome {
	if d.is == nil && d.was != "None" {
		return outcome{NoEffect, "the Service keeps its address"}
	}
	return outcome{Rejected, "a Service cannot change its address, or whether it is headless; undo that, or give it a new service.name"}
}

func namespaceLabelOutcome(_ *comparison, _ *object, d difference) outcome {
	if d.field[len(d.field)-1] == workload.PrimaryNetworkLabel && (d.was == nil || d.is == nil) {
		return outcome{Rejected, "a Namespace has a primary user-defined network from its creation or never; keep its label as it was, with a patch if no VM asks for it, or move the VMs to a new namespace"}
	}
	return applies
}
