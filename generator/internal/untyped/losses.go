package untyped

import (
	"maps"
	"reflect"
	"slices"
)

// Loss is a value that a later version of a document has changed or removed.
type Loss struct {
	// Field has a list's items by name. One without a name adds no key.
	Field []string
	Was   any
	// IsRemoved is set if nothing has taken its place.
	IsRemoved bool
}

// Losses lists the scalars and empty mappings of was that is does not keep. What is adds or reorders is no loss.
func Losses(was, is any) []Loss { return lossesAt(nil, was, is) }

func lossesAt(field []string, was, is any) (losses []Loss) {
	entries, _ := was.(Map)
	items, isList := was.([]any)
	switch kept, _ := is.(Map); {
	case reflect.DeepEqual(was, is):
	case isList:
		others, _ := is.([]any)
		for i, item := range items {
			if name := nameOf(item); name != "" {
				j := indexOf(others, name)
				if isRenamed := j < 0 && indexOf(items, nameOf(itemAt(others, i))) < 0; isRenamed && len(others) == len(items) {
					j = i
				}
				losses = append(losses, lossesAt(append(field, name), item, itemAt(others, j))...)
			} else if !slices.ContainsFunc(others, func(other any) bool { return lossesAt(nil, item, other) == nil }) {
				losses = append(losses, lossesAt(field, item, itemAt(others, i))...)
			}
		}
	case len(entries) > 0 || entries != nil && kept != nil:
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			losses = append(losses, lossesAt(append(field, key), entries[key], kept[key])...)
		}
	default:
		losses = []Loss{{slices.Clone(field), was, is == nil}}
	}
	return losses
}

func indexOf(items []any, name string) int {
	return slices.IndexFunc(items, func(item any) bool { return nameOf(item) == name })
}

func nameOf(item any) string {
	name, isText := At(item, "name").(string)
	if !isText {
		name, _ = At(item, "metadata", "name").(string)
	}
	return name
}

func itemAt(items []any, index int) any {
	if index < 0 || index >= len(items) {
		return nil
	}
	return items[index]
}
