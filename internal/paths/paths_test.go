package paths

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRealPathsWithinARoot(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"repo/specs", "repo-old"} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{"repo/out": "../repo-old", "in": "repo/specs"} {
		if err := os.Symlink(filepath.FromSlash(target), link); err != nil {
			t.Skip("no symlinks here:", err)
		}
	}
	for _, c := range []struct {
		path, want string
		isInside   bool
	}{
		{"repo", ".", true},
		{"repo/specs/../a.yaml", "a.yaml", true},
		{"repo/..a.yaml", "..a.yaml", true},
		{"in/not/yet/there", "specs/not/yet/there", true},
		{"repo-old", "../repo-old", false},
		{"repo/out/not-there", "../repo-old/not-there", false},
		{".", "..", false},
	} {
		if got, isInside := Within(Real("repo"), Real(c.path)); got != c.want || isInside != c.isInside {
			t.Errorf("%s: got %s and %t, want %s and %t", c.path, got, isInside, c.want, c.isInside)
		}
	}
}
