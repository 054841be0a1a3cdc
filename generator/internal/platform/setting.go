package platform

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// Setting is one value of a config as the installer reads it, after patches. It knows which patch wrote it, so one
// rule can judge a value whether it came from the spec or from a patch. The zero Setting is absent.
type Setting struct {
	config *config
	keys   []string
	value  any
}

type config struct {
	value   any
	patches []*document.Node
	// misread has the keys of the values that were reported and set aside.
	misread [][]string
}

// NewSetting returns the top of a config, given as maps and lists, and the bodies of the patches that made it so.
func NewSetting(value any, patches []*document.Node) Setting {
	return Setting{config: &config{value: value, patches: patches}, value: value}
}

// At returns the setting under the keys, present or not. A list's keys are its indexes.
func (s Setting) At(keys ...string) Setting {
	return Setting{s.config, slices.Concat(s.keys, keys), untyped.At(s.value, keys...)}
}

// Value is nil for a setting that is absent or null.
func (s Setting) Value() any { return s.value }

// Present reports whether it has a value.
func (s Setting) Present() bool { return s.value != nil }

// Key is the last of the keys that lead to it.
func (s Setting) Key() string { return s.keys[len(s.keys)-1] }

// Text is "" for anything but text.
func (s Setting) Text() string {
	text, _ := s.value.(string)
	return text
}

// Int is 0 for anything but a number.
func (s Setting) Int() int {
	switch number := s.value.(type) {
	case int64:
		return int(number)
	case float64:
		return int(number)
	}
	return 0
}

// Items returns a list's entries.
func (s Setting) Items() (items []Setting) {
	list, _ := s.value.([]any)
	for i := range list {
		items = append(items, s.At(strconv.Itoa(i)))
	}
	return items
}

// Texts returns a list's entries, or what each has under the keys.
func (s Setting) Texts(keys ...string) (texts []string) {
	for _, item := range s.Items() {
		texts = append(texts, item.At(keys...).Text())
	}
	return texts
}

// Keys returns those of a mapping that have a value, sorted.
func (s Setting) Keys() []string {
	entries, _ := s.value.(map[string]any)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(key string) bool { return entries[key] == nil })
}

// MarkMisread records that what a patch wrote here could not be read.
func (s Setting) MarkMisread() { s.config.misread = append(s.config.misread, s.keys) }

// IsMisread reports whether that is so of it, of anything in it, or of what holds it. Its absence then proves nothing.
func (s Setting) IsMisread() bool {
	return s.config != nil && slices.ContainsFunc(s.config.misread, func(keys []string) bool {
		shared := min(len(keys), len(s.keys))
		return slices.Equal(keys[:shared], s.keys[:shared])
	})
}

// IsPatched reports whether a patch sets or removes it, or anything in it.
func (s Setting) IsPatched() bool { return s.Or(nil) != nil }

// UnlessPatched returns the rule for a value from the spec's own field, and a warning for one from a patch.
// It is for the values that import has always kept in a patch, whose specs must go on rendering.
func (s Setting) UnlessPatched(rule *diag.Rule) *diag.Rule {
	if s.IsPatched() {
		return diag.KeptByPatch
	}
	return rule
}

// Or returns the line to edit: where the last patch writes the setting, or else the field of the spec that it came from.
func (s Setting) Or(inSpec *document.Node) *document.Node {
	if s.config == nil {
		return inSpec
	}
	for _, patch := range slices.Backward(s.config.patches) {
		if written := s.writtenIn(patch); written != nil {
			return written
		}
	}
	return inSpec
}

// Location is for a setting that only a patch can give. One that a later operation moved is blamed on the last patch.
func (s Setting) Location() diag.Location {
	if written := s.Or(nil); written != nil || s.config == nil || len(s.config.patches) == 0 {
		return written.Location()
	}
	return s.config.patches[len(s.config.patches)-1].Location()
}

// KeyLocation points at where a patch spells the setting's key.
func (s Setting) KeyLocation() diag.Location {
	switch written := s.Or(nil); {
	case written == nil:
	case strings.EqualFold(written.Key, s.Key()):
		return written.KeyLocation()
	case written.Key == "value":
		return written.Parent().At("path").Location()
	}
	return s.Location()
}

func (s Setting) writtenIn(patch *document.Node) *document.Node {
	if patch.Kind != document.List {
		return descend(patch, s.keys, false)
	}
	for _, operation := range slices.Backward(patch.Children) {
		if written := s.writtenBy(operation); written != nil && operation.At("op").Text != "test" {
			return written
		}
	}
	return nil
}

func (s Setting) writtenBy(operation *document.Node) *document.Node {
	path, value := operation.At("path"), operation.At("value")
	steps := strings.Split(path.Text, "/")[1:]
	for i, step := range steps[:min(len(steps), len(s.keys))] {
		// An appended item has no index in the patch, so it is known by its content.
		item, key := untyped.At(s.config.value, s.keys[:i+1]...), untyped.Unescape(step)
		isAppended := step == "-" && reflect.DeepEqual(value.Plain(), item)
		if !isAppended && !untyped.Picks(key, item) && !strings.EqualFold(key, s.keys[i]) {
			return nil
		}
	}
	if len(steps) > len(s.keys) || !value.Present() {
		return path
	}
	return descend(value, s.keys[len(steps):], true)
}

// descend follows the keys as far as they are written. Only a mapping that is merged leaves what it omits alone.
func descend(n *document.Node, keys []string, replaces bool) *document.Node {
	for _, key := range keys {
		replaces = replaces || n.Kind != document.Mapping
		// The installer reads keys in any case.
		i := slices.IndexFunc(n.Children, func(child *document.Node) bool { return strings.EqualFold(child.Key, key) })
		switch {
		case i >= 0:
			n = n.Children[i]
		case replaces:
			return n
		default:
			return nil
		}
	}
	return n
}
