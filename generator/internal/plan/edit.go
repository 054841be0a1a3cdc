package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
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
	var differences []difference
	switch {
	case old.Is(kube.VirtualMachine):
		changes = slices.Concat(changes, c.editedOwnedDisks(old, now), c.editedState(old, now, was, is))
		if differAt(was, is, instance+"volumes") {
			differences = c.editedCloudInit(old, now)
			changes = slices.Concat(changes, c.attachedDisks(now), c.detachedDisks(old))
		} else if differAt(was, is, "spec.runStrategy", "spec.running") {
			changes = append(changes, c.attachedDisks(now)...)
		}
	case old.Is(kube.Secret):
		differences = editedSecret(old, now)
	case old.IsDisk():
		changes = append(changes, c.editedDisk(standaloneDisk(old), standaloneDisk(now))...)
	case kube.Lookup(old.GroupKind).MakesOthers():
		if need := c.unmetNeed(old); need != "" {
			changes = append(changes, change(now.ID, Manual, c.pathOfNew(now), "it no longer makes what it did, but %s", need))
		}
	}
	// This comes last, since essentials changes the fields in place.
	differences = append(diff(nil, essentials(old.GroupKind, was), essentials(old.GroupKind, is)), differences...)
	return slices.Concat(changes, c.explain(old, now, differences), unreadable(now.ID, c.pathOfNew(now), old, now))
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

// explain gives one line to the differences that share a cause and an outcome.
func (c *comparison) explain(old, now *estate.Object, differences []difference) []Change {
	type line struct {
		path string
		outcome
	}
	var lines []line
	described := map[line][]string{}
	_, showsValues := fieldRules[old.GroupKind]
	for _, d := range differences {
		rule, item := ruleFor(old.GroupKind, d.field)
		if rule.assigned && old.IsPlain() && d.is == nil {
			continue
		}
		result := rule.outcome
		if rule.decide != nil {
			result = rule.decide(c, now, d)
		}
		if rule.causesOf != nil {
			rule.causes = rule.causesOf(now, item)
		}
		key := line{c.blame(old, now, item).forField(d.field, rule.causes), result}
		if described[key] == nil {
			lines = append(lines, key)
		}
		described[key] = append(described[key], d.describe(showsValues && !old.Is(kube.Secret) && !old.Is(kube.ConfigMap)))
	}
	var changes []Change
	for _, l := range lines {
		message := listOf(described[l])
		if l.note != "" {
			message += "; " + l.note
		}
		if now.IsAppliedByHand() && l.effect == Update {
			message += "; unless a Cluster lists it, apply it again with oc apply"
		}
		changes = append(changes, change(now.ID, l.effect, l.path, "%s", message).run(c.nextStep(now, l.effect)))
	}
	return changes
}

func (c *comparison) nextStep(o *estate.Object, effect Effect) string {
	if effect != Restart {
		return ""
	}
	if !o.Is(kube.VirtualMachine) {
		o = c.after.FirstVMUsing(o.ID).By
	}
	return oc.Command([]string{"virtctl", "restart"}, o.ID)
}

func listOf(items []string) string {
	const most = 3
	if len(items) > most {
		items = append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, ", ")
}
