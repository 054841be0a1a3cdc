package importer

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func claim(name string) string {
	return "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: " + name + ", namespace: shop}\n" +
		"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n"
}

func TestWhatHoldsUpAnImport(t *testing.T) {
	type files = map[string]string
	const kustomization, namelessVM = "resources: [a.yaml]\n", "apiVersion: kubevirt.io/v1\nkind: VirtualMachine\n"
	ambiguous := files{"a.yaml": claim("a"), "b.yaml": claim("b") + "spec: {}\n"}
	for _, c := range []struct {
		name        string
		files       files
		namesFiles  bool
		wantObjects int
		wantRules   string
	}{
		{"nothing", files{"a.yaml": claim("a"), "b.yaml": claim("b")}, true, 2, ""},
		{"a copy counts once", files{"a.yaml": claim("a"), "b.yaml": claim("a")}, true, 1, ""},
		{"a faulty file in a folder is left out", ambiguous, false, 1, "duplicate-key"},
		{"a faulty file that was named stops all", ambiguous, true, 0, "duplicate-key"},
		{"a VM without a name", files{"a.yaml": claim("a"), "b.yaml": namelessVM}, true, 1, "not-imported"},
		{"a kustomization", files{"a.yaml": claim("a"), "b.yaml": kustomization}, true, 1, "left-out"},
		{"an empty folder", nil, false, 0, "nothing-to-import"},
	} {
		dir := t.TempDir()
		var paths []string
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			paths = append(paths, filepath.Join(dir, name))
			if err := os.WriteFile(filepath.Join(dir, name), []byte(c.files[name]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if !c.namesFiles {
			paths = []string{dir}
		}
		var diags diag.List
		result := Import(paths, Options{}, &diags)
		var rules []string
		for _, d := range diags.Sorted() {
			rules = append(rules, d.Rule.ID)
		}
		written := strings.Count(string(result.Text), "kind: PersistentVolumeClaim")
		if result.Objects != c.wantObjects || written != c.wantObjects || strings.Join(rules, " ") != c.wantRules {
			t.Errorf("%s: %d objects counted, %d written, and %v", c.name, result.Objects, written, diags.Sorted())
		}
	}
}
