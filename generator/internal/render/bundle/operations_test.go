package bundle

import (
	"strings"
	"testing"
)

func TestPathsPickItemsByName(t *testing.T) {
	const object = `{"disks":[{"name":"a"},{"name":"b/c"},{"metadata":{"name":"d"}},{"bus":"x"},{"bus":"x"}],"map":{"[name=a]":1}}`
	for _, c := range []struct{ name, operations, want string }{
		{"a field", `{"op":"add","path":"/disks/[name=a]/cache","value":"none"}`, `[{"name":"a","cache":"none"},`},
		{"a name with a slash", `{"op":"remove","path":"/disks/[name=b~1c]"}`, `{"name":"a"},{"metadata"`},
		{"a nested name", `{"op":"replace","path":"/disks/[metadata.name=d]","value":7}`, `{"name":"b/c"},7,`},
		{"before an item", `{"op":"add","path":"/disks/[name=b~1c]","value":7}`, `{"name":"a"},7,{"name":"b/c"}`},
		{"after the list has changed", `{"op":"add","path":"/disks/0","value":{"name":"z"}},{"op":"remove","path":"/disks/[name=a]"},` +
			`{"op":"add","path":"/disks/[name=z]/n","value":1}`, `[{"name":"z","n":1},{"name":"b/c"}`},
		{"from", `{"op":"copy","from":"/disks/[name=a]","path":"/first"}`, `"first":{"name":"a"}`},
		{"a mapping's key stays a key", `{"op":"replace","path":"/map/[name=a]","value":2}`, `"map":{"[name=a]":2}`},
		{"no such item", `{"op":"remove","path":"/disks/[name=z]/cache"}`, `/disks has 0 items that fit [name=z]`},
		{"two such items", `{"op":"remove","path":"/disks/[bus=x]"}`, `/disks has 2 items that fit [bus=x]`},
		{"a malformed pick", `{"op":"remove","path":"/disks/[a]"}`, `/disks has 0 items that fit [a]`},
		{"a bare slash", `{"op":"remove","path":"/disks/[name=b/c]"}`, `written ~1`},
		{"a number", `{"op":"add","path":"/disks/0/n","value":80},{"op":"remove","path":"/disks/[n=80]"}`, `[{"name":"b/c"},`},
		{"too many picks", strings.Repeat(`{"op":"add","path":"/disks/[name=a]/n","value":1},`, 300) + `{"op":"remove","path":"/map"}`, "past the limit"},
		{"copies in many runs", `{"op":"add","path":"/big","value":"` + strings.Repeat("x", 1<<19) + `"}` +
			strings.Repeat(`,{"op":"copy","from":"/big","path":"/disks/[name=a]"}`, 9), "past the limit"},
	} {
		got, err := applyOperations([]byte("["+c.operations+"]"), []byte(object))
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%s: got %.200s, want %s", c.name, got, c.want)
		}
	}
}
