package draft

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// Patches returns the entries of patches that turn got into want: none if they mean the same, a mapping to merge,
// and operations for the lists in which little differs. A nil target is left out.
func Patches(target, got, want Fields) []any {
	var inLists operations
	merge := inLists.merge("", got, want)
	var patches []any
	add := func(patch any) {
		entry := Fields{"patch": patch}
		if target != nil {
			entry["target"] = target
		}
		patches = append(patches, entry)
	}
	if len(merge) > 0 {
		add(merge)
	}
	if len(inLists) > 0 {
		add([]any(inLists))
	}
	return patches
}

// Difference returns the pointer to the first field that differs in meaning, or "".
func Difference(got, want Fields) string {
	var all operations
	all.change("", got, want)
	for _, op := range all {
		if op := op.(Fields); op["op"] != "test" {
			return op["path"].(string)
		}
	}
	return ""
}

// operations is a JSON patch.
type operations []any

var escapeKey = strings.NewReplacer("~", "~0", "/", "~1")

// merge returns a merge patch. It leaves to operations the lists that it would be longer to repeat, and those of named entries:
// repeating one would override every later edit to the spec's disks or NICs.
func (ops *operations) merge(path string, got, want Fields) Fields {
	patch := Fields{}
	for key := range got {
		if _, kept := want[key]; !kept {
			patch[key] = nil
		}
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		at := path + "/" + escapeKey.Replace(key)
		if from, to := Map(got, key), Map(want, key); from != nil && to != nil {
			if nested := ops.merge(at, from, to); len(nested) > 0 {
				patch[key] = nested
			}
			continue
		}
		var changes operations
		changes.change(at, got[key], want[key])
		switch list, isList := got[key].([]any); {
		case len(changes) == 0:
		case isList && (len(names(list)) > 0 || len(changes) == 1 || size(changes) < size(want[key])+2*len(at)):
			*ops = append(*ops, changes...)
		default:
			patch[key] = want[key]
		}
	}
	return patch
}

func size(value any) int {
	encoded, _ := json.Marshal(value) // It came from YAML.
	return len(encoded)
}

func (ops *operations) change(path string, got, want any) {
	fromMap, _ := got.(Fields)
	toMap, _ := want.(Fields)
	fromList, _ := got.([]any)
	toList, _ := want.([]any)
	switch {
	case fromMap != nil && toMap != nil:
		ops.changeMap(path, fromMap, toMap)
	case fromList != nil && toList != nil:
		ops.changeList(path, fromList, toList)
	case fromMap != nil || fromList != nil || got != want && !kube.SameQuantity(strings.Split(path, "/"), got, want):
		*ops = append(*ops, Fields{"op": "replace", "path": path, "value": want})
	}
}

func (ops *operations) changeMap(path string, got, want Fields) {
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if _, kept := want[key]; !kept {
			*ops = append(*ops, Fields{"op": "remove", "path": path + "/" + escapeKey.Replace(key)})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		at := path + "/" + escapeKey.Replace(key)
		if from, exists := got[key]; exists {
			ops.change(at, from, want[key])
		} else {
			*ops = append(*ops, Fields{"op": "add", "path": at, "value": want[key]})
		}
	}
}

// changeList pairs entries by name where all have one, and else by place.
func (ops *operations) changeList(path string, got, want []any) {
	gotNames, wantNames := names(got), names(want)
	isNamed := gotNames != nil && wantNames != nil
	if !isNamed {
		gotNames, wantNames = places(len(got)), places(len(want))
	}
	at := func(i int) string { return path + "/" + strconv.Itoa(i) }
	// A later edit may put another entry in the place. The patch must then fail, not change that one.
	expect := func(place int, item any) {
		if field, name := nameOf(item); isNamed {
			*ops = append(*ops, Fields{"op": "test", "path": at(place) + field, "value": name})
		}
	}
	current := slices.Clone(gotNames)
	for i, name := range slices.Backward(gotNames) {
		if !slices.Contains(wantNames, name) {
			expect(i, got[i])
			*ops = append(*ops, Fields{"op": "remove", "path": at(i)})
			current = slices.Delete(current, i, i+1)
		}
	}
	for i, name := range wantNames {
		from := slices.Index(current, name)
		if from < 0 {
			*ops = append(*ops, Fields{"op": "add", "path": at(i), "value": want[i]})
			current = slices.Insert(current, i, name)
			continue
		}
		if from != i {
			to := i
			// One entry in the way is moved back, in place of all the others forward.
			if from == i+1 {
				from, to = i, min(slices.Index(wantNames, current[i]), len(current)-1)
			}
			moved := current[from]
			expect(from, got[slices.Index(gotNames, moved)])
			*ops = append(*ops, Fields{"op": "move", "from": at(from), "path": at(to)})
			current = slices.Insert(slices.Delete(current, from, from+1), to, moved)
		}
		entry := got[slices.Index(gotNames, name)]
		var inEntry operations
		if inEntry.change(at(i), entry, want[i]); len(inEntry) > 0 {
			expect(i, entry)
			*ops = append(*ops, inEntry...)
		}
	}
}

// names returns nil unless every entry has a name of its own.
func names(list []any) []string {
	all := []string{}
	for _, item := range list {
		_, name := nameOf(item)
		if name == "" || slices.Contains(all, name) {
			return nil
		}
		all = append(all, name)
	}
	return all
}

// nameOf returns an entry's name, if it has one, and the pointer to that.
func nameOf(item any) (field, name string) {
	entry, _ := item.(Fields)
	for i, value := range []any{entry["name"], entry["hostname"], Map(entry, "metadata")["name"]} {
		if name, ok := value.(string); ok {
			return []string{"/name", "/hostname", "/metadata/name"}[i], name
		}
	}
	return "", ""
}

func places(count int) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = strconv.Itoa(i)
	}
	return all
}

// FollowOrder sorts want's list under the key as got has it, for lists whose order means nothing.
func FollowOrder(got, want Fields, key string) {
	gotList, _ := got[key].([]any)
	wantList, _ := want[key].([]any)
	order := names(gotList)
	place := func(item any) uint {
		_, name := nameOf(item)
		return uint(slices.Index(order, name)) // What got lacks goes last.
	}
	slices.SortStableFunc(wantList, func(a, b any) int { return cmp.Compare(place(a), place(b)) })
}
