package document

import (
	"fmt"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func TestTheRestOfAValueIsNeverAKey(t *testing.T) {
	for text, isCutOff := range map[string]bool{
		"{password: ab,HUSH}":             true,
		"{password: ab, HUSH}":            true,
		"{password: ab,HUSH,HUSH2, a: b}": true,
		"{value: é,HUSH }":                true,
		"{token: ab,\n  HUSH\n}":          true,
		"{password: ab, other: }":         false,
		"{password: ab,other: null}":      false,
		`{password: "ab",other}`:          false,
		"{memory: 2Gi, cpu}":              false,
	} {
		var diags diag.List
		documents, _ := Parse([]byte(text), &Origin{}, &diags)
		if shown := fmt.Sprint(diags.Sorted(), documents[0].Plain()); (diags.Len() == 1) != isCutOff || strings.Contains(shown, "HUSH") {
			t.Errorf("%s gives %s", text, shown)
		}
	}
}
