package generator_test

import (
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator"
)

// TestUpgradeChangesNoVM opens each folder under fixtures/released: specs, with the trees that a release wrote for them.
// These are never rendered again.
func TestUpgradeChangesNoVM(t *testing.T) {
	trees, _ := filepath.Glob("../fixtures/released/*/*/rendered")
	if len(trees) == 0 {
		t.Fatal("no release is pinned")
	}
	for _, tree := range trees {
		stored := readTree(t, filepath.Dir(tree))
		t.Run(strings.TrimPrefix(filepath.ToSlash(filepath.Dir(tree)), "../fixtures/released/"), func(t *testing.T) {
			t.Chdir(t.TempDir())
			writeFiles(t, ".", stored)
			requireHarmless(t)(generator.Plan("rendered", ".", generator.Options{}))
			commit(t)

			if _, diagnostics := generator.WriteTrees(".", []string{"."}, generator.Options{}); diagnostics.HasErrors() {
				t.Fatal(lines(diagnostics))
			}
			if diff := cmp.Diff(guestData(t, stored), guestData(t, readTree(t, "."))); diff != "" {
				t.Errorf("the upgrade changes a VM, a disk or first-boot data (-released +today):\n%s", diff)
			}
			requireHarmless(t)(generator.PlanSince("HEAD", nil, generator.Options{}))
		})
	}
}

func requireHarmless(t *testing.T) func([]generator.Change, generator.Diagnostics) {
	return func(changes []generator.Change, diagnostics generator.Diagnostics) {
		t.Helper()
		if diagnostics.HasErrors() {
			t.Error(lines(diagnostics))
		}
		for _, c := range changes {
			if c.NeedsConsent() {
				t.Errorf("the plan stops at %v", c)
			}
		}
	}
}

// guestData returns, by file, the spec of each VM and disk and the content of each Secret.
func guestData(t *testing.T, files map[string]string) map[string][]any {
	t.Helper()
	found := map[string][]any{}
	for name, text := range files {
		if !strings.HasPrefix(name, "rendered/") || path.Base(path.Dir(name)) == "install" {
			continue
		}
		for _, o := range objectsIn(t, text) {
			switch o["kind"] {
			case "VirtualMachine", "DataVolume", "PersistentVolumeClaim", "Secret":
				found[name] = []any{o["spec"], o["data"], o["stringData"]}
			}
		}
	}
	return found
}

// commit commits the working directory as it is, in a new repository if need be.
func commit(t *testing.T) {
	t.Helper()
	git(t, "init", "--quiet")
	git(t, "add", "--all")
	git(t, "commit", "--quiet", "--allow-empty", "--message", "Change")
}

func git(t *testing.T, args ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	settings := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	if out, err := exec.Command("git", append(settings, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}
