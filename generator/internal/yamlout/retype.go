package yamlout

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

// numberOrDate matches the integers, floats, base-60 numbers and timestamps of YAML 1.1 and 1.2.
var numberOrDate = lazy.Regexp(`^(?:[-+]?(?:` +
	`[0-9_]*\.?[0-9_]*(?:[eE][-+]?[0-9_]+)?|0_*[xXoObB][-+]?[0-9a-fA-F_]+|[0-9][0-9_]*(?::[0-5]?[0-9])+(?:\.[0-9_]*)?|\.(?i:inf|nan))` +
	`|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt \t].*)?)$`)

// readsAsOtherType reports whether some YAML parser would take the text, unquoted, for something else.
func readsAsOtherType(text string) bool {
	if text == "" {
		return true
	}
	if c := text[0]; '0' <= c && c <= '9' || c == '+' || c == '-' || c == '.' {
		if strings.Trim(text, "0123456789") == "" {
			return true
		}
		// Sizes and UUIDs are most of what starts with a digit, and the expression is slow.
		mayBeDate := len(text) > 4 && text[4] == '-'
		mayBeNumber := !strings.HasSuffix(text, "i") && strings.Count(text, "-") < 3
		return (mayBeDate || mayBeNumber) && numberOrDate().MatchString(text)
	}
	if len(text) > len("false") {
		return false
	}
	switch strings.ToLower(text) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "<<", "=":
		return true
	}
	return false
}
