package spec

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func workload(body string) string {
	return "{apiVersion: " + APIVersion + ", kind: Workload, metadata: {name: shop}, spec: {" + body + "}}\n"
}

// load reads a Workload that lies beside the files, and returns it with the ids of the rules that it breaks.
func load(t *testing.T, body string, files map[string]string) (*Workload, string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	var diags diag.List
	loader := Loader{ResolvePlatform: func(*Cluster) {}, Diags: &diags, Root: dir, Stdin: strings.NewReader(workload(body))}
	specs := loader.Paths([]string{"-"})
	if len(specs) != 1 {
		t.Fatalf("got %d specs and %v", len(specs), diags.Sorted())
	}
	diags.Include(specs[0].Head().Diags)
	var rules []string
	for _, d := range diags.Sorted() {
		rules = append(rules, d.Rule.ID)
	}
	return specs[0].(*Workload), strings.Join(rules, " ")
}

func TestBrokenExtends(t *testing.T) {
	files := map[string]string{
		"self.yaml": workload("extends: self.yaml"),
		"two.yaml":  workload("") + "---\n" + workload(""),
	}
	for base, want := range map[string]string{
		"self.yaml":    "invalid-spec-reference",
		"two.yaml":     "invalid-spec-reference",
		"missing.yaml": "unreadable-file",
		"../up.yaml":   "outside-repository",
		".git/config":  "outside-repository",
	} {
		if w, got := load(t, "extends: "+base, files); got != want || !w.Unusable {
			t.Errorf("%s: got %q and unusable %t, want %q", base, got, w.Unusable, want)
		}
	}
}

func TestNearerChoicesDisplaceDefaults(t *testing.T) {
	type settings struct {
		Image, Claim string
		CPUs, GiB    int64
	}
	for fields, want := range map[string]settings{
		"":                             {"fedora", "", 3, 2},
		"cpu: {cores: 2, threads: 2}":  {"fedora", "", 4, 2},
		"instancetype: u1.large":       {"fedora", "", 2, 8},
		"instancetype: unknown.large":  {"fedora", "", 0, 0},
		"disk: {claim: old}":           {"", "old", 3, 2},
		"image: null":                  {"", "", 3, 2},
		"instances: {b: {image: own}}": {"own", "", 3, 2},
	} {
		w, rules := load(t, "defaults: {image: fedora, cpu: 3, memory: 2Gi}, vms: {a: {"+fields+"}}", nil)
		if rules != "" {
			t.Fatalf("%s: %s", fields, rules)
		}
		vm := w.Groups[0].Machines[0]
		cpus, memory := vm.Size()
		if diff := cmp.Diff(want, settings{vm.Disk.Image, vm.Disk.Claim, cpus, memory >> 30}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", fields, diff)
		}
	}
}

func TestSerialsFitVirtioAndStayDistinct(t *testing.T) {
	fits := strings.Repeat("d", 20)
	if got := serialFor(fits); got != fits {
		t.Errorf("a name of 20 characters became %q", got)
	}
	if a, b := serialFor(fits+"a"), serialFor(fits+"b"); a == b || len(a) > 20 {
		t.Errorf("two names of 21 characters became %q and %q", a, b)
	}
}
