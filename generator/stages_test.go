package generator_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// stages are the folders under internal/, in the order that data flows through them.
var stages = [][]string{
	{"diag", "document", "lazy", "outline", "parallel", "shell", "untyped", "valid", "yamlout"},
	{"kube"},
	{"spec"},
	{"platform"},
	{"render"},
	{"output"},
	{"importer", "plan", "reference"},
}

// stageOf returns -1 for a package in no stage. A platform's import sits in its folder, but is part of importer.
func stageOf(pkg string) int {
	top, _, _ := strings.Cut(pkg, "/")
	if top == "platform" && strings.Contains(path.Base(pkg), "import") {
		top = "importer"
	}
	return slices.IndexFunc(stages, func(stage []string) bool { return slices.Contains(stage, top) })
}

func TestNoStageImportsALaterOne(t *testing.T) {
	forEachImport(t, func(file, imported string) {
		switch own := stageOf(path.Dir(file)); {
		case own < 0 || stageOf(imported) < 0:
			t.Errorf("%s imports %s, and one of them is in no stage; add its folder to stages", file, imported)
		case stageOf(imported) > own:
			t.Errorf("%s imports %s, which is of a later stage", file, imported)
		}
	})
}

func TestOnlyTheRegistryImportsAPlatform(t *testing.T) {
	const registry = "platforms"
	shared := []string{"", registry, "platformtest", "terraform"}
	folderOf := func(pkg string) string {
		if elements := strings.Split(pkg, "/"); len(elements) > 1 && elements[0] == "platform" {
			return elements[1]
		}
		return ""
	}
	forEachImport(t, func(file, imported string) {
		from, to := folderOf(path.Dir(file)), folderOf(imported)
		if !slices.Contains(shared, to) && from != to && from != registry {
			t.Errorf("%s imports %s; ask platforms.Of instead", file, imported)
		}
	})
}

// forEachImport visits what each file under internal/, other than tests, imports from there. Paths start below it.
func forEachImport(t *testing.T, visit func(file, imported string)) {
	t.Helper()
	visited := 0
	must(t, fs.WalkDir(os.DirFS("internal"), ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), path.Join("internal", file), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, declared := range parsed.Imports {
			if _, imported, found := strings.Cut(strings.Trim(declared.Path.Value, `"`), "/generator/internal/"); found {
				visit(file, imported)
				visited++
			}
		}
		return nil
	}))
	if visited == 0 {
		t.Fatal("no import was found under internal/")
	}
}
