// Package untyped works on YAML and JSON that is held as maps and lists, where fields are picked by path.
package untyped

import (
	"maps"
	"slices"
	"strings"
)

// Map is a mapping.
type Map = map[string]any

// Equal is reflect.DeepEqual for decoded YAML, without its allocations.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case Map:
		b, isMap := b.(Map)
		return isMap && maps.EqualFunc(a, b, Equal)
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, Equal)
	}
	return a == b
}

// Visit calls found for each field that exists at the dotted path, in which * stands for every item of a list.
func Visit(value any, path string, found func(holder Map, key string)) {
	key, rest, hasMore := strings.Cut(path, ".")
	if items, isList := value.([]any); isList && key == "*" {
		for _, item := range items {
			Visit(item, rest, found)
		}
	}
	switch holder, _ := value.(Map); {
	case holder[key] == nil:
	case hasMore:
		Visit(holder[key], rest, found)
	default:
		found(holder, key)
	}
}

// Drop removes the fields at the paths, which are as Visit takes them.
func Drop(fields Map, paths ...string) {
	for _, path := range paths {
		Visit(fields, path, func(holder Map, key string) { delete(holder, key) })
	}
}
