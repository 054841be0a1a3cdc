package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// outcome is what comes of a difference.
type outcome struct {
	effect Effect
	note   string
}

// edited describes the differences between two versions of an object that stays.
func (c *comparison) edited(old, now *estate.Object) []Change {
	was, is := old.Fields(), now.Fields()
	changes := append(c.editedProtection(old, now), c.gainedReplace(old, now)...)
	if rule := wholeRules[old.GroupKind].edited; rule != nil {
		changes = append(changes, rule(c, old, c.pathOfNew(now))...)
	}
	var differences []difference
	var hazards []hazard
	switch {
	case old.Is(kube.VirtualMachine):
		changes = slices.Concat(changes, c.editedOwnedDisks(old, now), c.editedState(old, now, was, is),
			c.keptRunningField(old, now, was, is), c.editedFormerly(old, now, was, is))
		if hazards = matcherHazards(old, now, was, is); differAt(was, is, hardwareFields...) {
			hazards = append(hazards, c.hardwareHazards(old, now)...)
		}
		if differAt(was, is, instance+"volumes") {
			differences = c.editedCloudInit(old, now)
			changes = slices.Concat(changes, c.attachedDisks(now), c.detachedDisks(old, now))
		} else if differAt(was, is, "spec.runStrategy", "spec.running") {
			changes = append(changes, c.attachedDisks(now)...)
		}
	case old.Is(kube.Secret):
		differences = editedSecret(old, now)
	case old.IsGrowth || now.IsGrowth:
		changes = append(changes, c.editedGrowth(old, now)...)
	case old.IsDisk():
		changes = append(changes, c.editedDisk(standaloneDisk(old), standaloneDisk(now))...)
	case kube.Lookup(old.GroupKind).MakesOthers():
		if need := c.unmetNeed(old); need != "" {
			changes = append(changes, change(now.ID, Manual, c.pathOfNew(now), "it no longer makes what it did, but %s", need))
		}
	}
	// This comes last, since essentials changes the fields in place.
	differences = append(diff(nil, essentials(old.GroupKind, was), essentials(old.GroupKind, is)), differences...)
	verdicts := c.judge(old, now, differences)
	// A VM that is only respelt is not applied again.
	if old.Is(kube.VirtualMachine) && len(changes)+len(verdicts) > 0 {
		live := c.liveDisksOf(now)
		live.correct(verdicts)
		holdLiveUpdates(verdicts)
		changes = append(changes, c.checkCopies(old, now, live, verdicts)...)
		changes = append(changes, c.explainHazards(old, now, hazards)...)
		verdicts = slices.DeleteFunc(verdicts, func(v verdict) bool {
			return slices.ContainsFunc(hazards, func(h hazard) bool { return isWithin(v.field, h.field) })
		})
	}
	changes = append(changes, c.explain(now, verdicts, isHeldUp(now, changes, verdicts))...)
	if old.Is(kube.DataVolume) {
		changes = c.withSourceCheck(old, changes)
	}
	return append(changes, unreadable(now.ID, c.pathOfNew(now), old, now)...)
}

// fieldAt returns the value of a dotted field, or nil.
func fieldAt(fields untyped.Map, field string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(fields, strings.Split(field, ".")...)
	return value
}

// differAt reports whether two versions of an object differ in any of the dotted fields.
func differAt(was, is untyped.Map, fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return !reflect.DeepEqual(fieldAt(was, field), fieldAt(is, field)) })
}

// verdict is a difference with what comes of it, and the spec field behind it.
type verdict struct {
	difference
	outcome
	path string
	// file is set where another spec than the object's has that field.
	file string
}

func (c *comparison) judge(old, now *estate.Object, differences []difference) (verdicts []verdict) {
	for _, d := range differences {
		rule, item := ruleFor(old.GroupKind, d.field)
		if rule.assigned && old.IsPlain() && d.is == nil {
			continue
		}
		result := rule.outcome
		if rule.decide != nil {
			result = rule.decide(c, now, d)
		}
		if result.effect == Rejected && c.isMadeAgain(now) {
			result = madeAgain
		}
		if rule.causesOf != nil {
			rule.causes = rule.causesOf(now, item)
		}
		b := c.blame(old, now, item)
		file, path := c.blameNetwork(now, b, rule)
		verdicts = append(verdicts, verdict{d, result, cmp.Or(path, b.forField(d.field, rule.causes)), file})
	}
	return verdicts
}

// explain gives one line to the differences that share a cause and an outcome.
func (c *comparison) explain(o *estate.Object, verdicts []verdict, isHeldUp bool) (changes []Change) {
	type line struct {
		file, path string
		outcome
	}
	var lines []line
	grouped := map[line][]difference{}
	for _, v := range verdicts {
		key := line{v.file, v.path, v.outcome}
		if grouped[key] == nil {
			lines = append(lines, key)
		}
		grouped[key] = append(grouped[key], v.difference)
	}
	for _, l := range lines {
		message := describeAll(o, grouped[l])
		if l.note != "" {
			message += "; " + l.note
		}
		said := change(o.ID, l.effect, l.path, "%s", message)
		// A machine that is replaced before the frozen list is patched would get half of the edit.
		waits := l.outcome == newMachinesOnly && slices.ContainsFunc(lines, func(other line) bool { return other.outcome == frozenList })
		if said.File = l.file; !isHeldUp && !waits {
			said = c.withNextStep(said, o, l.outcome, grouped[l])
		}
		changes = append(changes, said)
	}
	return changes
}

func describeAll(o *estate.Object, differences []difference) string {
	const most = 3
	_, showsValues := fieldRules[o.GroupKind]
	var items []string
	for _, d := range differences[:min(most, len(differences))] {
		items = append(items, d.describe(showsValues && !o.Is(kube.Secret) && !o.Is(kube.ConfigMap)))
	}
	if len(differences) > most {
		items = append(items, fmt.Sprintf("and %d more", len(differences)-most))
	}
	return strings.Join(items, ", ")
}
