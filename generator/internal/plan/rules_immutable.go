package plan

import (
	"cmp"
	"reflect"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// kube.Kind.Immutable lists the fields that never change. These rules cover those that may, depending on values.

var (
	immutable = outcome{Rejected, "the cluster refuses that on an existing object; undo it, or give the object a new name"}
	sealed    = outcome{Rejected, "the cluster refuses that once it is marked immutable; undo it, or give the object a new name"}
	madeAgain = outcome{Update, "a sync deletes it and makes it again"}
)

// isMadeAgain reports whether Argo CD gets round a refused edit by recreating the object, and nothing is lost that way.
func (c *comparison) isMadeAgain(now *estate.Object) bool {
	isHarmless := kube.Lookup(now.GroupKind).Deletion == kube.Harmless && !c.losesData(now.Counterpart)
	return isHarmless && !now.Is(kube.Restore) && (now.IsRecreatedOnEdit() || now.IsForced)
}

// podRules leave out tolerations: they can only be added to, and an apply drops those that the cluster gave the Pod.
var podRules = []fieldRule{
	rule("spec.containers.*.image", applies),
	rule("spec.initContainers.*.image", applies),
	rule("spec.activeDeadlineSeconds", applies),
}

var jobRules = []fieldRule{
	decided("spec.completions", completionsOutcome),
	decided("spec.template.metadata", jobPlacementOutcome),
	decided("spec.template.spec.affinity.nodeAffinity", jobPlacementOutcome),
	decided("spec.template.spec.nodeSelector", jobPlacementOutcome),
	decided("spec.template.spec.schedulingGates", jobPlacementOutcome),
	decided("spec.template.spec.tolerations", jobPlacementOutcome),
}

func allowedIf(isAllowed bool) outcome {
	if isAllowed {
		return applies
	}
	return immutable
}

// completionsOutcome lets an indexed Job be resized, where all of its pods run at once.
func completionsOutcome(_ *comparison, job *estate.Object, _ difference) outcome {
	fields := job.Fields()
	parallelism := cmp.Or[any](fieldAt(fields, "spec.parallelism"), int64(1))
	return allowedIf(fieldAt(fields, "spec.completionMode") == "Indexed" &&
		reflect.DeepEqual(fieldAt(fields, "spec.completions"), parallelism))
}

// jobPlacementOutcome takes a suspended Job never to have started.
func jobPlacementOutcome(_ *comparison, job *estate.Object, _ difference) outcome {
	return allowedIf(fieldAt(job.Counterpart.Fields(), "spec.suspend") == true)
}

// onceSetOutcome is for a field of spec that can be added, and then stays.
func onceSetOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	return allowedIf(d.was == nil && len(d.field) == 2)
}

// serviceTypes returns the type that a Service had and the one that it has.
func serviceTypes(service *estate.Object) (was, is any) {
	return fieldAt(service.Counterpart.Fields(), "spec.type"), fieldAt(service.Fields(), "spec.type")
}

// hasAddressThroughout is false for a Service that is, or was, only a name in DNS.
func hasAddressThroughout(service *estate.Object) bool {
	was, is := serviceTypes(service)
	return was != "ExternalName" && is != "ExternalName"
}

func clusterIPOutcome(_ *comparison, service *estate.Object, d difference) outcome {
	switch {
	case !hasAddressThroughout(service):
		return applies
	case d.is == nil && d.was != "None":
		return outcome{NoEffect, "the Service keeps its address"}
	}
	return outcome{Rejected, "a Service cannot change its address, or whether it is headless; undo that, or give it a new service.name"}
}

// primaryAddressOutcome is for a Service's addresses or their families, of which only a second can come and go.
func primaryAddressOutcome(_ *comparison, service *estate.Object, d difference) outcome {
	was, _ := d.was.([]any)
	is, _ := d.is.([]any)
	isHeadless := fieldAt(service.Fields(), "spec.clusterIP") == "None"
	return allowedIf(len(was) == 0 || len(is) == 0 || isHeadless || !hasAddressThroughout(service) || reflect.DeepEqual(was[0], is[0]))
}

// loadBalancerOutcome is for a field that stays for as long as the Service has a load balancer.
func loadBalancerOutcome(_ *comparison, service *estate.Object, _ difference) outcome {
	was, is := serviceTypes(service)
	return allowedIf(was != "LoadBalancer" || is != "LoadBalancer")
}

func healthCheckPortOutcome(c *comparison, service *estate.Object, d difference) outcome {
	if d.was == nil || d.is == nil {
		return applies // The cluster picks one, and keeps it.
	}
	return loadBalancerOutcome(c, service, d)
}
