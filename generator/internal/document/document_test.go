package document

import (
	"encoding/json"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func parse(t *testing.T, text string) *Node {
	t.Helper()
	var diags diag.List
	documents, _ := Parse([]byte(text), &Origin{}, &diags)
	if len(documents) != 1 || diags.Len() > 0 {
		t.Fatalf("%s gives %d documents and %v", text, len(documents), diags.Sorted())
	}
	return documents[0]
}

func asJSON(n *Node) string {
	text, _ := json.Marshal(n.Plain())
	return string(text)
}

func rules(diags *diag.List) string {
	var ids []string
	for _, d := range diags.Sorted() {
		ids = append(ids, d.Rule.ID)
	}
	return strings.Join(ids, " ")
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ base, over, want string }{
		{`{a: {x: 1}}`, `{a: {z: 2}}`, `{"a":{"x":1,"z":2}}`},
		{`{a: [1, 2]}`, `{a: [3]}`, `{"a":[3]}`},
		{`{a: 1}`, `{a: {x: 1}}`, `{"a":{"x":1}}`},
		{`{a: 1, b: 2}`, `{a: null}`, `{"b":2}`},
		{`{b: 2}`, `{a: null}`, `{"a":null,"b":2}`},
		{`{a: null}`, `{a: null}`, `{"a":null}`},
		{`{<<: [{a: 1, b: 1}, {b: 2, c: 2}], a: 0}`, `{}`, `{"a":0,"b":1,"c":2}`},
	} {
		base, over := parse(t, c.base), parse(t, c.over)
		before := asJSON(base) + asJSON(over)
		if got := asJSON(Merge(base, over, func(base, over *Node) (*Node, *Node) { return base, over })); got != c.want {
			t.Errorf("%s over %s: got %s, want %s", c.over, c.base, got, c.want)
		}
		if asJSON(base)+asJSON(over) != before {
			t.Errorf("%s over %s changes its input", c.over, c.base)
		}
	}
}

func TestDecodeIsStrict(t *testing.T) {
	for text, want := range map[string]string{
		`{count: 2147483647, name: "4.20", wait: true}`: "",
		`{count: 2.0}`:        "",
		`{count: 2147483648}`: "wrong-type",
		`{count: 010}`:        "invalid-value",
		`{count: -1}`:         "invalid-value",
		`{name: 4.20}`:        "unquoted-string",
		`{name: null}`:        "null-entry",
		`{wait: yes}`:         "wrong-type",
		`{Count: x}`:          "unknown-field wrong-type",
	} {
		var target struct {
			Count int    `json:"count"`
			Name  string `json:"name"`
			Wait  bool   `json:"wait"`
		}
		decoder := Decoder{Diags: &diag.List{}}
		decoder.Decode(parse(t, text), "test", &target)
		if got := rules(decoder.Diags); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// The numbers are those of docs/limits.md, and are spelt out so that changing a constant fails here.
func TestLimitsAreExact(t *testing.T) {
	for _, c := range []struct {
		name  string
		limit int
		text  func(n int) string
	}{
		{"bytes", 16 << 20, func(n int) string { return strings.Repeat(" ", n) }},
		{"lines", 1_000_000, func(n int) string { return strings.Repeat("\n", n) }},
		{"levels", 64, func(n int) string { return strings.Repeat("[", n) + "x" + strings.Repeat("]", n) }},
		{"values", 1_000_000, func(n int) string {
			// The outer list is one value, and the anchored one a thousand.
			thousand := "&a [" + strings.Repeat("x,", 999) + "],"
			return "[" + thousand + strings.Repeat("*a,", (n-1)/1000-1) + strings.Repeat("x,", (n-1)%1000) + "]"
		}},
		{"bytes of expanded text", 64 << 20, func(n int) string {
			const piece = 1 << 16
			anchored := "&a " + strings.Repeat("x", piece) + ","
			return "[" + anchored + strings.Repeat("*a,", n/piece-1) + strings.Repeat("x", n%piece) + "]"
		}},
	} {
		for n, want := range map[int]string{c.limit: "", c.limit + 1: "limit-exceeded"} {
			var diags diag.List
			if text, err := ReadText(strings.NewReader(c.text(n))); err != nil {
				diags.Add(RuleFor(err), diag.Location{}, "%s", err)
			} else {
				Parse(text, &Origin{}, &diags)
			}
			if got := rules(&diags); got != want {
				t.Errorf("%d %s give %q, want %q", n, c.name, got, want)
			}
		}
	}
}
