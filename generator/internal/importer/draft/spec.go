// Package draft holds specs while import works them out: it writes them as people would, renders them on trial,
// and finds the patches between what they give and what is wanted.
package draft

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Fields is a YAML mapping. Drafts are untyped because fields are taken out of them by path.
type Fields = map[string]any

// Spec is a Workload or Cluster in the making.
type Spec struct {
	Kind, Name string
	// Body is what goes under spec.
	Body Fields
	// Comments go above the fields of Body, by dotted path.
	Comments map[string]string
	// Footer is a comment after the last field.
	Footer string
}

// FieldsOf returns the fields that a typed value would be written with.
func FieldsOf(typed any) Fields {
	plain, _ := yamlout.Plain(typed) // Only a value that no decoder gives can fail.
	fields, _ := plain.(Fields)
	return fields
}

// Map returns the mapping under the keys, or nil.
func Map(fields Fields, keys ...string) Fields {
	for _, key := range keys {
		fields, _ = fields[key].(Fields)
	}
	return fields
}

// Maps returns the mappings in the list under the keys.
func Maps(fields Fields, keys ...string) []Fields {
	items, _ := Map(fields, keys[:len(keys)-1]...)[keys[len(keys)-1]].([]any)
	var all []Fields
	for _, item := range items {
		if entry, ok := item.(Fields); ok {
			all = append(all, entry)
		}
	}
	return all
}

// Shorten writes a mapping that holds nothing but the field only as that field's value.
func Shorten(fields Fields, key, only string) {
	if long := Map(fields, key); len(long) == 1 && long[only] != nil {
		fields[key] = long[only]
	}
}

// Resolve returns the keys of as much of a diagnostic's path as fields has. Keys may hold dots; lists end the walk.
func Resolve(fields Fields, path string) []string {
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], ".[") {
		key := path[:end]
		if _, found := fields[key]; found {
			return append([]string{key}, Resolve(Map(fields, key), strings.TrimPrefix(path[end:], "."))...)
		}
	}
	return nil
}

// Remove deletes the field under the keys.
func Remove(fields Fields, keys ...string) {
	delete(Map(fields, keys[:len(keys)-1]...), keys[len(keys)-1])
}

// Silence turns off the rule behind a finding, since what exists must come back as it is, and says so at the source.
func (s *Spec) Silence(found Finding, source diag.Locator, diags *diag.List) {
	diags.Add(diag.ImportAdjusted, source, "the spec keeps this as it is and silences %s, which says: %s", found.Rule.ID, found.Message)
	if !slices.Contains(s.silenced(), found.Rule.ID) {
		s.Body["silence"] = append(s.silenced(), found.Rule.ID)
	}
}

func (s *Spec) silenced() []string {
	ids, _ := s.Body["silence"].([]string)
	return ids
}

// Unless leaves out a value that is the default.
func Unless[T comparable](usual, value T) (written T) {
	if value != usual {
		written = value
	}
	return written
}

// DropDefaults removes the fields that have the value they would get anyway.
func DropDefaults(fields, defaults Fields) {
	for key, value := range defaults {
		if fields[key] == value {
			delete(fields, key)
		}
	}
}
