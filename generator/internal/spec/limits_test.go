package spec

import (
	"fmt"
	"strings"
	"testing"
)

// repeated joins count copies of an entry, each with its own number.
func repeated(entry string, count int) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(entry, i)
	}
	return strings.Join(entries, ", ")
}

// The numbers are those of docs/limits.md, and are spelt out so that changing a constant fails here.
func TestLimitsAreExact(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		name  string
		limit int
		spec  func(n int) (body string, beside files)
	}{
		{"specs in a chain of extends", 16, func(n int) (string, files) {
			bases := files{fmt.Sprint(n, ".yaml"): workload("namespace: far")}
			for i := 2; i < n; i++ {
				bases[fmt.Sprint(i, ".yaml")] = workload(fmt.Sprint("extends: ", i+1, ".yaml"))
			}
			return "extends: 2.yaml", bases
		}},
		{"count", 1_000, func(n int) (string, files) { return fmt.Sprintf("vms: {a: {count: %d}}", n), nil }},
		{"instances", 1_000, func(n int) (string, files) {
			return "vms: {a: {instances: {" + repeated("i%d: {}", n) + "}}}", nil
		}},
		{"VMs in a run", 20_000, func(n int) (string, files) {
			return "vms: {" + repeated("g%d: {count: 1000}", n/1000) + ", " + repeated("v%d: {}", n%1000) + "}", nil
		}},
		{"disks in a run", 100_000, func(n int) (string, files) {
			// Each VM has a root disk too.
			group := "g: {count: 1000, disks: {" + repeated("d%d: {}", n/1000-1) + "}}"
			return "vms: {" + group + ", " + repeated("v%d: {}", n%1000) + "}", nil
		}},
	} {
		for n, want := range map[int]string{c.limit: "", c.limit + 1: "limit-exceeded"} {
			body, beside := c.spec(n)
			if _, got := load(t, body, beside); got != want {
				t.Errorf("%s: %d give %q, want %q", c.name, n, got, want)
			}
		}
	}
}
