// Package reference presents the JSON Schema and the rule catalogue to people: as `virtwave explain`, and as pages of the manual.
package reference

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Schema is the part of JSON Schema draft 7 that specs need. A value with several forms has several types,
// and the keywords of each apply only to it.
type Schema struct {
	Draft       string `json:"$schema,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Ref         string `json:"$ref,omitempty"`

	Type  []string `json:"type,omitempty"`
	Const string   `json:"const,omitempty"`
	Enum  []any    `json:"enum,omitempty"`

	Required   []string           `json:"required,omitempty"`
	Properties map[string]*Schema `json:"properties,omitempty"`
	// Entries describes the values of a map, whose keys the user picks.
	Entries map[string]*Schema `json:"patternProperties,omitempty"`
	Open    *bool              `json:"additionalProperties,omitempty"`
	Items   *Schema            `json:"items,omitempty"`

	AllOf       []*Schema          `json:"allOf,omitempty"`
	If          *Schema            `json:"if,omitempty"`
	Then        *Schema            `json:"then,omitempty"`
	Definitions map[string]*Schema `json:"definitions,omitempty"`
}

// The prefix of every reference, and the pattern of every map's keys.
const (
	RefPrefix = "#/definitions/"
	AnyKey    = "^"
)

func (root *Schema) resolve(s *Schema) *Schema {
	if s.Ref == "" {
		return s
	}
	return root.Definitions[strings.TrimPrefix(s.Ref, RefPrefix)]
}

// element looks through maps and lists to the type whose fields a path goes on with, and names it if it has a name.
func (root *Schema) element(s *Schema) (element *Schema, name string) {
	resolved := root.resolve(s)
	if inner := cmp.Or(resolved.Entries[AnyKey], resolved.Items); inner != nil && resolved.Properties == nil {
		// Of a value that is a map or a list, only the list's entries may have fields.
		if element, name = root.element(inner); element.Properties == nil && resolved.Items != nil {
			return root.element(resolved.Items)
		}
		return element, name
	}
	return resolved, strings.TrimPrefix(s.Ref, RefPrefix)
}

func (s *Schema) fieldNames() []string { return slices.Sorted(maps.Keys(s.Properties)) }

// forms says in words how a value may be written.
func (root *Schema) forms(s *Schema) string {
	resolved := root.resolve(s)
	var forms []string
	for _, value := range resolved.Enum {
		if text, ok := value.(string); ok {
			forms = append(forms, text)
		}
	}
	if forms != nil {
		return strings.Join(forms, " | ")
	}
	for _, form := range resolved.Type {
		switch {
		case form == "null":
		case form == "array" && resolved.Items != nil:
			forms = append(forms, "list of "+root.briefly(resolved.Items))
		case form == "array":
			forms = append(forms, "list")
		case form == "object" && resolved.Entries != nil:
			forms = append(forms, "map of "+root.briefly(resolved.Entries[AnyKey]))
		case form == "object" && resolved.Properties != nil:
			forms = append(forms, cmp.Or(strings.TrimPrefix(s.Ref, RefPrefix), form))
		default:
			forms = append(forms, form)
		}
	}
	return strings.Join(forms, " | ")
}

func (root *Schema) briefly(s *Schema) string {
	forms := root.forms(s)
	if strings.Contains(forms, " | ") {
		return "(" + forms + ")"
	}
	return forms
}
