package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"virtwave.dev/virtwave/internal/testtool"
)

var (
	fence     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileName  = regexp.MustCompile(`^# ([\w./-]*\.\w+)\n`)
	realTools = regexp.MustCompile(`(?m)(?:^|[|$] )(?:\w+=\S+ )*(kustomize|kpt|pre-commit|git|ssh-keygen|oc kustomize) `)
	link      = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInSlug = regexp.MustCompile(`[^\w -]`)
)

// TestDocs runs each page from top to bottom in a new git repository. docs/contributing.md has the conventions.
func TestDocs(t *testing.T) {
	repository, _ := filepath.Abs("../..")
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(repository, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			must(t, err)
			for _, target := range link.FindAllStringSubmatch(fence.ReplaceAllString(string(text), ""), -1) {
				file := filepath.Join(filepath.Dir(page), cmp.Or(target[1], filepath.Base(page)))
				if _, err := os.Stat(file); err != nil || target[2] != "" && !hasAnchor(readText(t, file), target[2]) {
					t.Errorf("the link %s is broken", target[0])
				}
			}
			if blocks := fence.FindAllStringSubmatch(string(text), -1); blocks != nil {
				newReader(t, repository).follow(blocks, string(text))
			}
		})
	}
}

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1), func(match []string) bool {
		return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	})
}

// reader is someone following a page.
type reader struct {
	*testing.T
	dir string
	env []string
}

func newReader(t *testing.T, repository string) reader {
	r := reader{T: t, dir: t.TempDir()}
	for _, shipped := range []string{"examples", "deploy"} {
		must(t, os.CopyFS(filepath.Join(r.dir, shipped), os.DirFS(filepath.Join(repository, shipped))))
	}
	// What needs a cluster or a cloud only succeeds. Make only shows that it has the target, or this test would run itself.
	standIns := map[string]string{
		"virtctl": "", "rosa": "", "openshift-install": "", "podman": "", "tofu": "", "kubectl": "",
		"oc":   `[ "$1" != kustomize ] || { shift; exec kustomize build "$@"; }; case "$*" in *"-f -"*) cat >/dev/null; esac`,
		"make": fmt.Sprintf(`PATH=$REAL_PATH exec make --dry-run -C %q "$@" >/dev/null`, repository),
		"go":   fmt.Sprintf(`cd %q && PATH=$REAL_PATH exec go "$@"`, repository),
	}
	bin, scratch := t.TempDir(), t.TempDir()
	for name, body := range standIns {
		must(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+body+"\n"), 0o755))
	}
	r.env = append(os.Environ(), "REAL_PATH="+os.Getenv("PATH"), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GOBIN="+scratch, "XDG_CONFIG_HOME="+scratch, "GOENV="+goEnvFile(), "PRE_COMMIT_HOME="+scratch, "GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	testtool.Path(t, "git")
	r.mustRun("git init -q -b main")
	return r
}

// goEnvFile keeps Go's own settings in reach while XDG_CONFIG_HOME points elsewhere.
func goEnvFile() string {
	if file := os.Getenv("GOENV"); file != "" {
		return file
	}
	config, _ := os.UserConfigDir()
	return filepath.Join(config, "go", "env")
}

func (r reader) follow(blocks [][]string, page string) {
	for _, block := range blocks {
		language, body := block[1], block[2]
		name := fileName.FindStringSubmatch(body)
		isSpec := strings.Contains(body, "apiVersion: virtwave.dev/")
		switch {
		case name != nil:
			r.save(name[1], body)
			// A kustomize patch is only part of a spec, and a page may show a mistake to show its diagnostic.
			if isSpec && !strings.Contains(name[1], "patch") && !strings.Contains(page, "$ virtwave check "+name[1]) && !strings.Contains(body, "abstract: true") {
				r.mustRun("virtwave check " + name[1])
			}
		case language == "sh":
			r.mustRun(body)
		case language == "console":
			r.replay(body)
		case language == "mermaid":
			r.compare("graph", body, r.mustRun("virtwave graph examples/web --format mermaid"))
		case isSpec:
			r.Errorf("this spec has no `# name.yaml` line, so it is not tested:\n%s", body)
		}
	}
}

func (r reader) save(name, text string) {
	path := filepath.Join(r.dir, name)
	must(r.T, os.MkdirAll(filepath.Dir(path), 0o755))
	must(r.T, os.WriteFile(path, []byte(text), 0o644))
}

func (r reader) run(script string) (string, error) {
	for _, tool := range realTools.FindAllStringSubmatch(script, -1) {
		// kpt has no package, so even CI may lack it.
		if _, err := exec.LookPath("kpt"); err != nil && tool[1] == "kpt" {
			r.Skip("kpt is not installed")
		}
		testtool.Path(r.T, strings.TrimPrefix(tool[1], "oc "))
	}
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = r.dir, r.env
	output, err := command.CombinedOutput()
	return string(output), err
}

func (r reader) mustRun(script string) string {
	output, err := r.run(script)
	if err != nil {
		r.Fatalf("%s\n%s%v", script, output, err)
	}
	return output
}

func (r reader) replay(transcript string) {
	for _, step := range strings.Split("\n"+transcript, "\n$ ")[1:] {
		command, want, _ := strings.Cut(strings.TrimSuffix(step, "\n")+"\n", "\n")
		got, _ := r.run(command) // The output shows whether it failed.
		r.compare(command, want, got)
	}
}

func (r reader) compare(command, want, got string) {
	pattern := regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(regexp.QuoteMeta(want), `(?:.*\n)*`)
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
		r.Errorf("$ %s\nThe page shows:\n%s\nIt printed:\n%s", command, want, got)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
