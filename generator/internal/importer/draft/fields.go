package draft

import (
	"encoding/json"
	"fmt"
)

// Decode fills what fits. A value of the wrong type is left to a patch, whose check then reports it.
func Decode[T any](fields Fields) (typed T) {
	DecodeInto(fields, &typed)
	return typed
}

// DecodeInto is Decode for a type that is known only at run time. It reports whether everything fits.
func DecodeInto(fields Fields, target any) bool {
	text, _ := json.Marshal(fields)
	return json.Unmarshal(text, target) == nil
}

// AsText turns the numbers and booleans in a mapping or list into text, as the installer does where it expects that.
func AsText(holder any) {
	convert := func(value any) any {
		switch value.(type) {
		case bool, int64, float64:
			return fmt.Sprint(value)
		}
		return value
	}
	items, _ := holder.([]any)
	for i, item := range items {
		items[i] = convert(item)
	}
	entries, _ := holder.(Fields)
	for key, entry := range entries {
		entries[key] = convert(entry)
	}
}

// Fill sets the fields that are missing.
func Fill(fields, defaults Fields) {
	for key, value := range defaults {
		if fields != nil && fields[key] == nil {
			fields[key] = value
		}
	}
}

// DropEmpty removes those of the keys whose mapping is empty.
func DropEmpty(fields Fields, keys ...string) {
	for _, key := range keys {
		if mapping := Map(fields, key); mapping != nil && len(mapping) == 0 {
			delete(fields, key)
		}
	}
}

// Unwrap writes each list of one as its entry.
func Unwrap(fields Fields, keys ...string) {
	for _, key := range keys {
		if list, _ := fields[key].([]any); len(list) == 1 {
			fields[key] = list[0]
		}
	}
}

// Rename moves a field to its new name, unless that is set too.
func Rename(fields Fields, old, name string, convert func(any) any) {
	if value := fields[old]; value != nil {
		Fill(fields, Fields{name: convert(value)})
		delete(fields, old)
	}
}

// Listed returns a list of the one value, for Rename.
func Listed(value any) any { return []any{value} }
