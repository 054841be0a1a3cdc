package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube/oc"
)

// outcome is what comes of a difference.
type outcome struct {
	effect Effect
	note   string
}

// edited describes the differences between two versions of an object that stays.
func (c *comparison) edited(old, now *object) []Change {
	was, is := old.plain(), now.plain()
	// Asked first, since essentials blanks cloud-init in place.
	hasOtherVolumes := !reflect.DeepEqual(volumesOf(was), volumesOf(is))
	differences := diff(nil, essentials(old.GroupKind, was), essentials(old.GroupKind, is))
	changes := c.editedProtection(old, now)
	switch {
	case old.Kind == kindVM:
		if hasOtherVolumes {
			differences = append(differences, c.editedCloudInit(old, now)...)
		}
		changes = append(changes, c.editedOwnedDisks(old, now)...)
	case old.Kind == kindSecret:
		differences = append(differences, editedSecret(old, now)...)
	case old.isDisk():
		changes = append(changes, c.editedDisk(standaloneDisk(old), standaloneDisk(now))...)
	}
	return append(changes, c.explain(old, now, differences)...)
}

func volumesOf(vm map[string]any) any {
	volumes, _, _ := unstructured.NestedFieldNoCopy(vm, "spec", "template", "spec", "volumes")
	return volumes
}

// explain gives one line to the differences that share a cause and an outcome.
func (c *comparison) explain(old, now *object, differences []difference) []Change {
	type line struct {
		path string
		outcome
	}
	var lines []line
	described := map[line][]string{}
	_, showsValues := fieldRules[old.Kind]
	for _, d := range differences {
		rule, item := ruleFor(old.Kind, d.field)
		if rule.assigned && old.owner == "" && d.is == nil {
			continue
		}
		result := rule.outcome
		if rule.decide != nil {
			result = rule.decide(c, now, d)
		}
		key := line{c.siteOf(old, now, item).blameField(d.field, rule.causes), result}
		if described[key] == nil {
			lines = append(lines, key)
		}
		described[key] = append(described[key], d.describe(showsValues && old.Kind != kindSecret && old.Kind != "ConfigMap"))
	}
	var changes []Change
	for _, l := range lines {
		message := listOf(described[l])
		if l.note != "" {
			message += "; " + l.note
		}
		changes = append(changes, change(now.ID, l.effect, l.path, "%s", message).run(c.nextStep(now, l.effect)))
	}
	return changes
}

func (c *comparison) nextStep(o *object, effect Effect) string {
	if effect != Restart {
		return ""
	}
	if o.Kind != kindVM {
		o = c.after.vms().users[o.ID].vm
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

var (
	annotationsField = []string{"metadata", "annotations"}
	annotationCauses = []string{"vmMetadata.annotations", "annotations"}
)

func (c *comparison) editedProtection(old, now *object) []Change {
	if old.isProtected() == now.isProtected() {
		return nil
	}
	message := "it is protected from now on, and will outlive its removal from the spec"
	if old.isProtected() {
		message = "it is no longer protected, so removing it from the spec will delete it and any data that it holds"
	}
	causes := slices.Concat([]string{"$disk.retain"}, annotationCauses, []string{"disk.retain", "disk.owned", "disks", "firmware.persistent", "preference"})
	return []Change{change(now.ID, Update, c.siteOf(old, now, "").blameField(annotationsField, causes), "%s", message)}
}
