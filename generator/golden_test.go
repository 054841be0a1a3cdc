package generator_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestGolden renders each folder's spec*.yaml, and compares the tree with want/ and the diagnostics with want.err.
// A case that fails has no want/, and one without findings no want.err.
func TestGolden(t *testing.T) {
	forEachFixture(t, "spec.yaml", func(t *testing.T) {
		specs, _ := filepath.Glob("spec*.yaml")
		out := t.TempDir()
		_, diagnostics := generator.WriteTrees(out, specs, generator.Options{Repository: "."})
		compareGoldenText(t, "want.err", lines(diagnostics))
		compareGoldenTree(t, "want", out)
	})
}

// forEachFixture runs the test inside each folder of fixtures/ that has the marker file.
func forEachFixture(t *testing.T, marker string, test func(*testing.T)) {
	t.Helper()
	markers, _ := filepath.Glob(filepath.Join("..", "fixtures", "*", marker))
	if len(markers) == 0 {
		t.Fatalf("no fixture has %s", marker)
	}
	for _, found := range markers {
		t.Run(filepath.Base(filepath.Dir(found)), func(t *testing.T) {
			t.Chdir(filepath.Dir(found))
			test(t)
		})
	}
}

func lines(diagnostics generator.Diagnostics) string {
	var text strings.Builder
	for _, d := range diagnostics {
		text.WriteString(d.String() + "\n")
	}
	return text.String()
}

// compareGoldenText takes a missing file for empty text.
func compareGoldenText(t *testing.T, golden, got string) {
	t.Helper()
	if *update {
		must(t, os.RemoveAll(golden))
		if got != "" {
			must(t, os.WriteFile(golden, []byte(got), 0o644))
		}
	}
	want, _ := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got); if that is right, run make golden:\n%s", golden, diff)
	}
}

func compareGoldenTree(t *testing.T, golden, dir string) {
	t.Helper()
	got := readTree(t, dir)
	if *update {
		must(t, os.RemoveAll(golden))
		writeFiles(t, golden, got)
	}
	if diff := cmp.Diff(readTree(t, golden), got); diff != "" {
		t.Errorf("%s/ differs (-want +got); if that is right, run make golden:\n%s", golden, diff)
	}
}

// readTree returns the files under dir by their slashed paths. A missing folder has none.
func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			text, err := os.ReadFile(filepath.Join(dir, path))
			must(t, err)
			files[path] = string(text)
		}
		return nil
	})
	return files
}

func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
