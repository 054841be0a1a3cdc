package spec

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func TestTargetsCountTowardsTheLimits(t *testing.T) {
	targets := func(n int) string { return "targets: {" + repeated("t%d: {}", n) + "}" }
	dir := t.TempDir()
	large := "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: " + strings.Repeat("x", 1<<20) + "}}"
	if err := os.WriteFile(filepath.Join(dir, "large.yaml"), []byte(large), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for name, c := range map[string]struct {
		body      string
		isRefused bool
	}{
		"as many as allowed":     {targets(1000), false},
		"one more":               {targets(1001), true},
		"VMs":                    {"vms: {a: {count: 1000}}, " + targets(20), false},
		"too many VMs":           {"vms: {a: {count: 1000}}, " + targets(21), true},
		"too many shared values": {"silence: [" + strings.Repeat("ignored-field, ", 2000) + "], " + targets(1000), true},
		"a large file":           {"resources: [large.yaml], " + targets(255), false},
		"too many copies of it":  {"resources: [large.yaml], " + targets(256), true},
	} {
		var diags diag.List
		loader := Loader{ResolvePlatform: func(*Cluster) {}, Diags: &diags, Root: dir, Stdin: strings.NewReader(workload(c.body))}
		for _, s := range loader.Paths([]string{"-"}) {
			diags.Include(s.Head().Diags)
		}
		if found := diags.Sorted(); c.isRefused != (len(found) > 0) || c.isRefused && found[0].Rule != diag.LimitExceeded {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
