package templates

import (
	"encoding/json"
	"maps"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

var (
	// inText is a reference anywhere in a key or a string. asJSON is one that is a whole string, and may give any type.
	inText = lazy.Regexp(`\$\{(\w+)\}`)
	asJSON = lazy.Regexp(`^\$\{\{(\w+)\}\}$`)
	// passwordLine is the default user's password in cloud-config.
	passwordLine = lazy.Regexp(`(?m)^password: +["']?\$\{(\w+)\}["']?[ \t\r]*$\n?`)
)

// substitution fills in one Template's parameters. A reference to anything else stays as it is.
type substitution struct {
	values map[string]string
	// random has the parameters that OpenShift would generate, and standIns those of them that have a value all the same.
	random   map[string]bool
	standIns []string
	// The random parameters that were met: where a value is needed, and where the line could go.
	unfilled, droppedPasswords map[string]bool
	// room is how many more bytes may be filled in.
	room *int
}

func newSubstitution(room *int) *substitution {
	return &substitution{
		values: map[string]string{}, random: map[string]bool{}, unfilled: map[string]bool{}, droppedPasswords: map[string]bool{}, room: room,
	}
}

// value returns a copy of the field under the key.
func (s *substitution) value(key string, value any) any {
	switch value := value.(type) {
	case untyped.Map:
		filled := untyped.Map{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if field := s.value(key, value[key]); field != nil {
				filled[s.text(key)] = field
			}
		}
		return filled
	case []any:
		filled := make([]any, len(value))
		for i, item := range value {
			filled[i] = s.value("", item)
		}
		return filled
	case string:
		if key == "userData" {
			value = s.withoutRandomPassword(value)
		}
		return s.scalar(value)
	}
	return value
}

func (s *substitution) scalar(text string) any {
	match := asJSON().FindStringSubmatch(text)
	if match == nil {
		return s.text(text)
	}
	if text = s.fill(match[1], text); json.Valid([]byte(text)) {
		// As an item of a list, since a document of only null is none. The parser holds it to a file's limits.
		if parsed, _ := document.Parse([]byte("["+text+"]"), &document.Origin{}, &diag.List{}); len(parsed) == 1 {
			return manifest.Plain(parsed[0].Item(0))
		}
	}
	return text
}

func (s *substitution) text(text string) string {
	return inText().ReplaceAllStringFunc(text, func(reference string) string { return s.fill(reference[2:len(reference)-1], reference) })
}

func (s *substitution) fill(parameter, reference string) string {
	value, isDeclared := s.values[parameter]
	if s.random[parameter] && value == "" {
		s.unfilled[parameter] = true
	}
	if *s.room -= len(value); !isDeclared || *s.room < 0 {
		return reference
	}
	return value
}

// withoutRandomPassword leaves the user without one, since any that import chose would be known to all.
func (s *substitution) withoutRandomPassword(userData string) string {
	return passwordLine().ReplaceAllStringFunc(userData, func(line string) string {
		parameter := passwordLine().FindStringSubmatch(line)[1]
		if !s.random[parameter] {
			return line
		}
		s.droppedPasswords[parameter] = true
		return ""
	})
}
