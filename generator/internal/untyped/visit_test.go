package untyped

import (
	"encoding/json"
	"testing"
)

func TestDrop(t *testing.T) {
	for _, c := range []struct{ name, fields, path, want string }{
		{"a nested field", `{"a":{"b":1,"c":2}}`, "a.b", `{"a":{"c":2}}`},
		{"zero values exist", `{"a":[{"b":0},{"b":""},{"b":false}]}`, "a.*.b", `{"a":[{},{},{}]}`},
		{"a null does not", `{"a":null}`, "a", `{"a":null}`},
		{"items of other shapes", `{"a":[1,null,{"b":1}]}`, "a.*.b", `{"a":[1,null,{}]}`},
		{"lists in lists", `{"a":[[{"b":1}]]}`, "a.*.*.b", `{"a":[[{}]]}`},
		{"a list needs a star", `{"a":[{"b":1}]}`, "a.b", `{"a":[{"b":1}]}`},
		{"a star is not for mappings", `{"a":{"x":{"b":1}}}`, "a.*.b", `{"a":{"x":{"b":1}}}`},
		{"a path through a scalar", `{"a":1}`, "a.b", `{"a":1}`},
	} {
		var fields Map
		if err := json.Unmarshal([]byte(c.fields), &fields); err != nil {
			t.Fatal(err)
		}
		Drop(fields, c.path)
		if got, _ := json.Marshal(fields); string(got) != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
