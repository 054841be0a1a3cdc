package untyped

import (
	"fmt"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestLosses(t *testing.T) {
	for _, c := range []struct{ name, was, is, want string }{
		{"additions", `{a: {}, l: [1]}`, `{a: {b: 1}, l: [0, 1], c: 2}`, `[]`},
		{"a change and a removal", `{a: {b: 1, c: 2}}`, `{a: {b: 3}}`, `[{[a b] 1 false} {[a c] 2 true}]`},
		{"an empty mapping", `{rng: {}}`, `{}`, `[{[rng] map[] true}]`},
		{"named items, reordered", `{l: [{name: a, v: 1}, {name: b, v: 2}]}`, `{l: [{name: b, v: 2}, {name: a, v: 3}]}`, `[{[l a v] 1 false}]`},
		{"a named item renamed", `{l: [{name: a, v: 1}, {name: b, v: 2}]}`, `{l: [{v: 1}, {name: c, v: 2}]}`, `[{[l a name] a true} {[l b name] b false}]`},
		{"a named item removed", `{l: [{metadata: {name: a}}]}`, `{l: []}`, `[{[l a metadata name] a true}]`},
		{"an unnamed item extended and moved", `{l: [{key: a}]}`, `{l: [{key: b}, {key: a, seconds: 1}]}`, `[]`},
		{"an unnamed item changed", `{l: [{key: a, op: b}]}`, `{l: [{key: c, op: b}]}`, `[{[l key] a false}]`},
	} {
		var was, is any
		if err := yaml.Unmarshal([]byte(c.was), &was); err != nil {
			t.Fatal(err)
		}
		if err := yaml.Unmarshal([]byte(c.is), &is); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(Losses(was, is)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
