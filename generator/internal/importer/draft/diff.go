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
	for some := range slices.Chunk(inLists, mostOperations) {
		add([]any(some))
	}
	return patches
}

// Difference returns the pointer to the first field that differs in meaning, or "".
func Difference(got, want Fields) string {
	var all operations
	if all.change("", got, want); len(all) > 0 {
		return all[0].(Fields)["path"].(string)
	}
	return ""
}

// operations is a JSON patch.
type operations []any

// mostOperations keeps a patch under the limit on items picked by name.
const mostOperations = 200

// growingLists are emptied entry by entry, since removing one whole would also remove what the spec gains later.
var growingLists = []string{"disks", "interfaces"}

var escapeKey = strings.NewReplacer("~", "~0", "/", "~1")

// merge returns a merge patch. It leaves to operations the lists of which any entry has a name or can stay:
// repeating one would override every later edit to the spec's disks, NICs or keys.
func (ops *operations) merge(path string, got, want Fields) Fields {
	patch := Fields{}
	for _, key := range slices.Sorted(maps.Keys(got)) {
		list, _ := got[key].([]any)
		switch _, kept := want[key]; {
		case kept:
		case len(names(list)) > 0 && slices.Contains(growingLists, key):
			ops.changeByName(path+"/"+escapeKey.Replace(key), list, nil)
		default:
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
		case isList && (len(names(list)) > 0 || len(changes) == 1 || changes.onlyAdd() || size(changes) < size(want[key])+2*len(at)):
			*ops = append(*ops, changes...)
		default:
			patch[key] = want[key]
		}
	}
	return patch
}

func (ops *operations) onlyAdd() bool {
	return !slices.ContainsFunc(*ops, func(op any) bool { return op.(Fields)["op"] != "add" })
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
	if names(got) != nil && names(want) != nil {
		ops.changeByName(path, got, want)
		return
	}
	for i := len(got) - 1; i >= len(want); i-- {
		*ops = append(*ops, Fields{"op": "remove", "path": path + "/" + strconv.Itoa(i)})
	}
	for i, item := range want {
		if i >= len(got) {
			*ops = append(*ops, Fields{"op": "add", "path": path + "/-", "value": item})
		} else {
			ops.change(path+"/"+strconv.Itoa(i), got[i], item)
		}
	}
}

// changeByName writes no index, which a later edit could give to another entry.
func (ops *operations) changeByName(path string, got, want []any) {
	wantNames := names(want)
	// rest are the entries that stay and have not found their place yet.
	var rest []any
	for _, item := range got {
		if _, name := nameOf(item); slices.Contains(wantNames, name) {
			rest = append(rest, item)
		} else {
			*ops = append(*ops, Fields{"op": "remove", "path": pick(path, item)})
		}
	}
	for i, name := range wantNames {
		next := path + "/-"
		if len(rest) > 0 {
			next = pick(path, rest[0])
		}
		from := slices.Index(names(rest), name)
		if from < 0 {
			*ops = append(*ops, Fields{"op": "add", "path": next, "value": want[i]})
			continue
		}
		if from > 0 {
			*ops = append(*ops, Fields{"op": "move", "from": pick(path, rest[from]), "path": next})
		}
		ops.change(pick(path, rest[from]), rest[from], want[i])
		rest = slices.Delete(rest, from, from+1)
	}
}

func pick(list string, item any) string {
	field, name := nameOf(item)
	return list + "/[" + field + "=" + escapeKey.Replace(name) + "]"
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

// nameOf returns an entry's name, if it has one, and the dotted path of that.
func nameOf(item any) (field, name string) {
	entry, _ := item.(Fields)
	for i, value := range []any{entry["name"], entry["hostname"], Map(entry, "metadata")["name"]} {
		if name, ok := value.(string); ok {
			return []string{"name", "hostname", "metadata.name"}[i], name
		}
	}
	return "", ""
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
