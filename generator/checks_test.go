package generator_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"virtwave.dev/virtwave/generator"
)

// TestChecks checks each top-level .yaml of the archives in fixtures/checks by itself.
// A comment "# want error [rule-id] part of the message" expects that finding on its line, and any other finding fails.
func TestChecks(t *testing.T) {
	archives, _ := filepath.Glob("../fixtures/checks/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, file := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			must(t, err)
			t.Chdir(t.TempDir())
			must(t, txtar.Write(archive, "."))
			for _, entry := range archive.Files {
				if path.Dir(entry.Name) == "." && path.Ext(entry.Name) == ".yaml" {
					t.Run(entry.Name, func(t *testing.T) { checkAgainstComments(t, entry.Name) })
				}
			}
		})
	}
}

type expectation struct {
	file                 string
	line                 int
	severity, rule, text string
}

func (e expectation) isMetBy(d generator.Diagnostic) bool {
	return e.file == filepath.ToSlash(d.File) && e.line == d.Line && e.severity == d.Severity && e.rule == d.Rule &&
		strings.Contains(d.Message, e.text)
}

func checkAgainstComments(t *testing.T, name string) {
	found := generator.Check([]string{name}, generator.Options{Repository: "."})
	files := []string{name}
	for _, d := range found {
		files = append(files, filepath.ToSlash(d.File))
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		for _, want := range expectationsIn(t, file) {
			if i := slices.IndexFunc(found, want.isMetBy); i >= 0 {
				found = slices.Delete(found, i, i+1)
			} else {
				t.Errorf("%s:%d: missing %s [%s] %s", file, want.line, want.severity, want.rule, want.text)
			}
		}
	}
	for _, d := range found {
		t.Errorf("unexpected: %s", d)
	}
}

var wantComment = regexp.MustCompile(`^(error|warning|note) \[([a-z0-9-]+)\](.*)`)

func expectationsIn(t *testing.T, file string) (expected []expectation) {
	text, err := os.ReadFile(file)
	must(t, err)
	for i, line := range strings.Split(string(text), "\n") {
		for _, comment := range strings.Split(line, "# want ")[1:] {
			match := wantComment.FindStringSubmatch(comment)
			if match == nil {
				t.Fatalf("%s:%d: write # want SEVERITY [RULE] TEXT", file, i+1)
			}
			expected = append(expected, expectation{file, i + 1, match[1], match[2], strings.TrimSpace(match[3])})
		}
	}
	return expected
}
