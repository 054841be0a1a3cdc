package generator_test

import (
	"path"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// A rule that no fixture trips may be one that cannot fire.
func TestEveryRuleHasAFailingCase(t *testing.T) {
	var expected strings.Builder
	for name, text := range readTree(t, "../fixtures") {
		if path.Ext(name) == ".err" || path.Dir(name) == "checks" {
			expected.WriteString(text)
		}
	}
	for _, script := range readTree(t, "../cmd/virtwave/testdata/script") {
		expected.WriteString(strings.ReplaceAll(script, `\]`, "]"))
	}
	for _, id := range diag.RuleIDs() {
		if !strings.Contains(expected.String(), "["+id+"]") {
			t.Errorf("no fixture or script expects [%s]", id)
		}
	}
}
