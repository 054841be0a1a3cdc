package untyped

import (
	"fmt"
	"strconv"
	"strings"
)

// At returns the value under the keys, or nil. A list's keys are its indexes.
func At(value any, keys ...string) any {
	for _, key := range keys {
		switch holder := value.(type) {
		case map[string]any:
			value = holder[key]
		case []any:
			index, err := strconv.Atoi(key)
			if err != nil || index < 0 || index >= len(holder) {
				return nil
			}
			value = holder[index]
		default:
			return nil
		}
	}
	return value
}

// Unescape returns the key that one step of a JSON pointer stands for.
func Unescape(step string) string {
	return strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
}

// Picks reports whether a step such as [name=data] fits a list's item. The field may be a path, as in [metadata.name=data].
func Picks(step string, item any) bool {
	inner, opens := strings.CutPrefix(step, "[")
	inner, closes := strings.CutSuffix(inner, "]")
	field, text, hasBoth := strings.Cut(inner, "=")
	value := At(item, strings.Split(field, ".")...)
	return opens && closes && hasBoth && value != nil && fmt.Sprint(value) == text
}

// Picked returns the indexes of the items that a step fits.
func Picked(list []any, step string) (found []int) {
	for i, item := range list {
		if Picks(step, item) {
			found = append(found, i)
		}
	}
	return found
}
