package document_test

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

func TestSetByPatch(t *testing.T) {
	const operations = `[{op: add, path: /a/-, value: {b: 1}}, {op: add, path: /c~1d/e, value: 2}, {op: test, path: /f, value: 3}]`
	for _, test := range []struct{ patch, field, want string }{
		{`{a: [{b: 1}]}`, "a.0.b", "patch.a[0].b"},
		{`{a: [{b: 1}]}`, "a.1.b", ""},
		{operations, "a.4.b", "patch[0].value.b"},
		{operations, "a.4.c", ""},
		{operations, "c/d.e", "patch[1].path"},
		{operations, "c/d", "patch[1].path"},
		{operations, "f", ""},
	} {
		documents, _ := document.Parse([]byte("patch: "+test.patch), &document.Origin{}, &diag.List{})
		got := ""
		if found := document.SetByPatch(documents[0].At("patch"), strings.Split(test.field, ".")); found != nil {
			got = found.Location().Path
		}
		if got != test.want {
			t.Errorf("%s in %s: got %q, want %q", test.field, test.patch, got, test.want)
		}
	}
}
