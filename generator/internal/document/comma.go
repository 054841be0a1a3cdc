package document

import (
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

var secretKey = lazy.Regexp(`(?i)pass|secret|token|key`)

// isCutOff takes two entries of a flow mapping, as keys and values. It reports whether the second is the rest of the
// first one's value, as in {password: ab,cd}.
func isCutOff(entries []*yaml.Node) bool {
	name, value, rest := entries[0], entries[1], entries[2]
	return isBareKey(rest, entries[3]) && value.Kind == yaml.ScalarNode && value.Style == 0 && value.Value != "" &&
		(gapBetween(value, rest) == 1 || secretKey().MatchString(name.Value))
}

// isBareKey reports whether a key has no room for ": " before its empty value.
func isBareKey(key, value *yaml.Node) bool {
	return key.Style == 0 && value.Kind == yaml.ScalarNode && value.Value == "" && value.Style == 0 && gapBetween(key, value) <= 1
}

// gapBetween counts the characters between a plain scalar and the next node, or returns 0 if that is on another line.
func gapBetween(scalar, next *yaml.Node) int {
	if next.Line != scalar.Line {
		return 0
	}
	return next.Column - scalar.Column - utf8.RuneCountInString(scalar.Value)
}
