package plan

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// difference is one field that was added, removed or changed. An absent value is nil.
type difference struct {
	// field has a list's items by name where they have names, else by index.
	field   []string
	was, is any
}

// pointerTo writes a field as a JSON pointer.
func pointerTo(field []string) string { return "/" + strings.Join(field, "/") }

// hidden stands in for a value that must never be printed.
type hidden struct{ changed bool }

// orderKey is the pretended field of a list whose items have changed places.
const orderKey = "(order)"

func diff(field []string, was, is any) []difference {
	wasEntries, wasOrder := entriesOf(was)
	isEntries, isOrder := entriesOf(is)
	if wasEntries == nil || isEntries == nil {
		switch {
		case reflect.DeepEqual(was, is) || kube.SameQuantity(field, was, is):
			return nil
		// A section that appears or goes is told by its entries, so that each gets its own rule.
		case was == nil && isSection(field, isEntries):
			return diff(field, map[string]any{}, isEntries)
		case is == nil && isSection(field, wasEntries):
			return diff(field, wasEntries, map[string]any{})
		}
		return []difference{{slices.Clone(field), was, is}}
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(wasEntries)), maps.Keys(isEntries))
	slices.Sort(keys)
	var differences []difference
	for _, key := range slices.Compact(keys) {
		differences = append(differences, diff(append(field, key), wasEntries[key], isEntries[key])...)
	}
	wasOrder = slices.DeleteFunc(wasOrder, func(name string) bool { return isEntries[name] == nil })
	isOrder = slices.DeleteFunc(isOrder, func(name string) bool { return wasEntries[name] == nil })
	if !slices.Equal(wasOrder, isOrder) && slices.Contains(orderedLists, field[len(field)-1]) {
		differences = append(differences, difference{append(slices.Clone(field), orderKey), hidden{}, hidden{}})
	}
	return differences
}

// orderedLists decide the names of a guest's devices.
var orderedLists = []string{"disks", "interfaces"}

func isSection(field []string, entries map[string]any) bool {
	// An item of a list may be named like one, as a disk called data is.
	key := field[len(field)-1]
	return len(entries) > 0 && entries["name"] != key && kube.IsSection(key)
}

// entriesOf returns a mapping's entries, or the items of a list that all have different names, with their order.
func entriesOf(value any) (entries map[string]any, order []string) {
	items, isList := value.([]any)
	if !isList {
		entries, _ = value.(map[string]any)
		return entries, nil
	}
	entries = map[string]any{}
	for _, item := range items {
		fields, _ := item.(map[string]any)
		name, _ := fields["name"].(string)
		if name == "" || entries[name] != nil {
			return nil, nil
		}
		entries[name], order = item, append(order, name)
	}
	return entries, order
}

// shownFields are those whose values are printed. Any other might hold a password, a token in a URL, or pages of text.
var shownFields = strings.Fields(`guest memory cpu sockets cores threads runStrategy evictionStrategy bus model uuid macAddress name claimName
	type port targetPort host replicas minReplicas maxReplicas instanceType vmSize machineType numCPUs memoryMiB channel targetRevision path terminationGracePeriodSeconds
	version vlan vlanID bridge master mtu count ttl`)

var shortWord = lazy.Regexp(`^[\w./:-]{1,63}$`)

// describe names the field by its last keys. It gives values only for kinds that hold no secrets.
func (d difference) describe(showsValues bool) string {
	field := d.field
	for _, common := range []string{"spec", "template", "spec", "domain", "devices", "providerSpec", "value"} {
		if len(field) > 1 && field[0] == common {
			field = field[1:]
		}
	}
	name := strings.Join(field, ".")
	show := func(value any) bool {
		return showsValues && slices.Contains(shownFields, field[len(field)-1]) && shortWord().MatchString(fmt.Sprint(value)) &&
			!slices.Contains(field, "annotations")
	}
	switch {
	case field[len(field)-1] == orderKey:
		return "the order of " + strings.Join(field[:len(field)-1], ".") + " changes"
	case d.was == nil && show(d.is):
		return fmt.Sprintf("%s is set to %v", name, d.is)
	case d.was == nil:
		return name + " is added"
	case d.is == nil:
		return name + " is removed"
	case show(d.was) && show(d.is):
		return fmt.Sprintf("%s changes from %v to %v", name, d.was, d.is)
	}
	return name + " changes"
}
