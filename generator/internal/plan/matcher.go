package plan

import (
	"fmt"

	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// matchers are the fields of a VM's spec that name an instance type and a preference. A Workload's have the same names.
var matchers = []string{"instancetype", "preference"}

// matcherHazards looks at what KubeVirt writes into the matchers: a name for inferFromVolume, and up to 1.4 a revision.
// was and is are the fields of the two versions.
func matcherHazards(old, now *estate.Object, was, is untyped.Map) (hazards []hazard) {
	for _, matcher := range matchers {
		had, _ := fieldAt(was, "spec."+matcher).(untyped.Map)
		has, _ := fieldAt(is, "spec."+matcher).(untyped.Map)
		if result, isHazard := matcherOutcome(old, now, matcher, had, has); isHazard {
			hazards = append(hazards, hazard{outcome: result, field: "spec." + matcher, causes: []string{matcher}})
		}
	}
	return hazards
}

func matcherOutcome(old, now *estate.Object, matcher string, had, has untyped.Map) (result outcome, isHazard bool) {
	say := func(effect Effect, format string) (outcome, bool) {
		return outcome{effect, fmt.Sprintf(format, matcher)}, true
	}
	revision, _ := had["revisionName"].(string)
	keepsRevision := revision != "" && (has["revisionName"] == revision || has["revisionName"] == nil && old.IsPlain())
	inferred, infers := had["inferFromVolume"] != nil, has["inferFromVolume"] != nil
	// A stream does not say which Application delivers an object.
	isApplied := infers && !now.IsIgnored("/spec/"+matcher) && (now.App != nil || now.Tree.Form == estate.Built)
	switch {
	case has == nil:
	case !infers && keepsRevision && had["name"] != has["name"]:
		return say(Rejected, "KubeVirt refuses another %s under the same revisionName; remove the revisionName, from the live VM too")
	case !infers:
	case old.IsPlain() && had["inferFromVolume"] == has["inferFromVolume"]:
		// No live VM has the field, so this is a manifest that was applied as it is until now.
	case isApplied && (inferred || old.IsPlain() && had != nil):
		return say(Rejected, "KubeVirt has replaced inferFromVolume by the name of its %s, and refuses an apply that leaves both; "+
			"write that name instead")
	case isApplied:
	case had == nil:
		return say(Manual, "a sync leaves an inferred %s as the cluster has it, so this VM gets none, yet loses the settings "+
			"that it stands for; write a name instead")
	case had["inferFromVolume"] != has["inferFromVolume"]:
		return say(NoEffect, "the VM keeps the %s that it has, since one is inferred only for a new VM; to change it, write a name")
	}
	return result, false
}

// renamedMatcherOutcome is for the edits to a matcher that are no hazard.
func renamedMatcherOutcome(c *comparison, vm *estate.Object, d difference) outcome {
	result := atRestart
	if d.field[1] == "preference" && (preferenceOf(c.before, vm.Counterpart).isUnknown || preferenceOf(c.after, vm).isUnknown) {
		result.note += ", and virtwave cannot tell whether that changes its firmware or bus"
	}
	if d.field[len(d.field)-1] == "name" && d.was != nil && d.is != nil {
		result.note += " (a VM from before KubeVirt 1.5 refuses it until its revisionName is removed)"
	}
	return result
}
