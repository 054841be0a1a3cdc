package gitrev

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"virtwave.dev/virtwave/internal/testtool"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// history commits each state in turn, where "" deletes a file, and opens the last.
func history(t *testing.T, states ...map[string]string) *Revision {
	testtool.Path(t, "git")
	dir := t.TempDir()
	run := func(args ...string) {
		_, err := git(dir, append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
		must(t, err)
	}
	run("init", "-q")
	for _, state := range states {
		for name, text := range state {
			if name = filepath.Join(dir, name); text == "" {
				must(t, os.Remove(name))
			} else {
				must(t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)))
			}
		}
		run("add", "-A")
		run("commit", "-qm", "state")
	}
	revision, err := Open(dir, "HEAD")
	must(t, err)
	t.Cleanup(revision.Close)
	return revision
}

func TestReadGivesTheCommittedText(t *testing.T) {
	r := history(t, map[string]string{"a b/c": "committed"})
	must(t, os.WriteFile(filepath.Join(r.Root, "a b/c"), []byte("edited"), 0o644))
	for limit, want := range map[int64]string{100: "committed", 3: "com"} {
		if got, err := r.Read("a b/c", limit); err != nil || string(got) != want {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
	if _, err := r.Read("a b", 100); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("reading a folder gives %v", err)
	}
}

func TestRemovalsCountEachFoldersOwnCommits(t *testing.T) {
	r := history(t,
		map[string]string{"a/disk": "1", "a/vm": "1", "b/disk": "1", "b/vm": "1"},
		map[string]string{"a/disk": "", "b/disk": ""},
		map[string]string{"b/vm": "2"},
		map[string]string{"b/vm": "3"},
	)
	removals, err := r.Removals([]string{"a", "b"}, 2)
	must(t, err)
	if !slices.ContainsFunc(removals["a"], func(one Removal) bool { return one.Path == "a/disk" }) || removals["b"] != nil {
		t.Errorf("got %v, want only a/disk", removals)
	}
}
