package generator_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
	"virtwave.dev/virtwave/internal/testtool"
)

// planCase is two merge patches to a fixture's base.yaml.
type planCase struct {
	Name      string          `json:"name"`
	Old       json.RawMessage `json:"old"`
	New       json.RawMessage `json:"new"`
	SpecsOnly bool            `json:"specsOnly"`
}

// TestPlan compares the plans of each cases.yaml with want.txt. A fixture's old.yaml, if it has one, is every case's old side.
func TestPlan(t *testing.T) {
	forEachFixture(t, "cases.yaml", func(t *testing.T) {
		files := readTree(t, ".")
		var cases []planCase
		must(t, yaml.UnmarshalStrict([]byte(files["cases.yaml"]), &cases))
		var got strings.Builder
		commands := map[string]generator.Change{}
		for _, c := range cases {
			dir := t.TempDir()
			writeFiles(t, dir, map[string]string{"old.yaml": merged(t, files["base.yaml"], c.Old), "new.yaml": merged(t, files["base.yaml"], c.New)})
			writeFiles(t, dir, files)
			old, now := filepath.Join(dir, "old.yaml"), filepath.Join(dir, "new.yaml")
			changes := planOf(t, c.Name, old, now)
			fmt.Fprintf(&got, "# %s\n", c.Name)
			for _, change := range changes {
				if change.Accepted {
					got.WriteString("accepted ")
				}
				fmt.Fprintf(&got, "%s %s/%s/%s %s: %s\n", change.Effect, change.Namespace, change.Kind, change.Name, change.Path, change.Message)
				commands[change.Command] = change
			}
			if files["old.yaml"] == "" && !c.SpecsOnly {
				checkRenderedSides(t, c.Name, old, now, changes)
			}
		}
		if strings.Contains(got.String(), "HUSH") || strings.Contains(got.String(), "SFVTSC") {
			t.Errorf("a plan prints a secret:\n%s", &got)
		}
		compareGoldenText(t, "want.txt", got.String())
		delete(commands, "")
		t.Run("commands", func(t *testing.T) {
			for _, change := range commands {
				checkCommand(t, change)
			}
		})
	})
}

// checkCommand runs a change's command in a shell, and looks at the words that each program is given.
func checkCommand(t *testing.T, change generator.Change) {
	t.Helper()
	const standIns = `note() { printf '%s\t' "$@" >&2; echo >&2; echo one; }
		oc() { note oc "$@"; }; virtctl() { note virtctl "$@"; }; rosa() { note rosa "$@"; }; `
	var calls strings.Builder
	shell := exec.Command(testtool.Path(t, "sh"), "-c", standIns+change.Command)
	shell.Stderr = &calls
	if err := shell.Run(); err != nil || calls.Len() == 0 {
		t.Errorf("%s: %v: %s", change.Command, err, &calls)
	}
	for call := range strings.Lines(calls.String()) {
		words := strings.Split(call, "\t")
		after := func(flag string) string { return words[slices.Index(words, flag)+1] }
		if words[0] != "rosa" && change.Namespace != "" && after("-n") != change.Namespace {
			t.Errorf("%q is not for the namespace %s", words, change.Namespace)
		}
		if words[1] == "patch" && !json.Valid([]byte(after("-p"))) {
			t.Errorf("%q has no JSON patch", words)
		}
	}
}

// checkRenderedSides requires that a tree or stream stands for its spec: no change against it, and the same dangers against another.
func checkRenderedSides(t *testing.T, name, old, now string, want []generator.Change) {
	t.Helper()
	tree, stream := t.TempDir(), filepath.Join(t.TempDir(), "stream.yaml")
	var text bytes.Buffer
	_, diagnostics := generator.WriteTrees(tree, []string{old}, generator.Options{})
	if diagnostics = append(diagnostics, generator.Render(&text, []string{old}, generator.Options{})...); diagnostics.HasErrors() {
		t.Fatalf("%s: %s", name, lines(diagnostics))
	}
	must(t, os.WriteFile(stream, text.Bytes(), 0o644))
	for form, rendered := range map[string]string{"tree": tree, "stream": stream} {
		if changes := slices.Concat(planOf(t, name, rendered, old), planOf(t, name, old, rendered)); len(changes) > 0 {
			t.Errorf("%s: the %s differs from its own spec: %v", name, form, changes)
		}
		if diff := cmp.Diff(outline(want), outline(planOf(t, name, rendered, now))); diff != "" {
			t.Errorf("%s: the plan from the %s differs (-spec +%[2]s):\n%s", name, form, diff)
		}
	}
}

func planOf(t testing.TB, name, old, now string) []generator.Change {
	t.Helper()
	changes, diagnostics := generator.Plan(old, now, generator.Options{})
	if diagnostics.HasErrors() || strings.Contains(lines(diagnostics), "doubtful-base") {
		t.Errorf("%s: %s", name, lines(diagnostics))
	}
	return changes
}

func outline(changes []generator.Change) (outlined []string) {
	for _, c := range changes {
		outlined = append(outlined, c.Effect+" "+c.Kind+"/"+c.Name)
	}
	return slices.Compact(outlined)
}

func merged(t *testing.T, base string, patch json.RawMessage) string {
	t.Helper()
	text, err := yaml.YAMLToJSON([]byte(base))
	if err == nil && patch != nil {
		text, err = jsonpatch.MergePatch(text, patch)
	}
	must(t, err)
	return string(text)
}

func planFleet(vms int, memory string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "apiVersion: virtwave.dev/v1alpha1\nkind: Workload\nmetadata: {name: fleet}\nspec:\n"+
		"  gitops: {repoURL: \"https://git.example.com/vms.git\"}\n"+
		"  defaults: {image: fedora, memory: %s, cloudInit: {packages: [httpd]}, ports: {http: {port: 80, route: true}}}\n  vms:\n", memory)
	for i := range vms {
		fmt.Fprintf(&text, "    vm%d: {}\n", i)
	}
	return text.String()
}

// BenchmarkPlan changes every VM of a fleet, which has five objects a VM.
func BenchmarkPlan(b *testing.B) {
	for _, vms := range []int{1_000, 10_000} {
		dir := b.TempDir()
		writeFiles(b, dir, map[string]string{"spec": planFleet(vms, "2Gi"), "new": planFleet(vms, "4Gi")})
		generator.WriteTrees(filepath.Join(dir, "tree"), []string{filepath.Join(dir, "spec")}, generator.Options{})
		for _, old := range []string{"spec", "tree"} {
			b.Run(fmt.Sprintf("%s/%d", old, vms), func(b *testing.B) {
				for b.Loop() {
					if changes := planOf(b, old, filepath.Join(dir, old), filepath.Join(dir, "new")); len(changes) != vms {
						b.Fatalf("%d changes, want %d", len(changes), vms)
					}
				}
			})
		}
	}
}
