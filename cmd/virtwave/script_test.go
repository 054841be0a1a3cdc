package main

import (
	"cmp"
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with")

// TestMain also puts this binary on the PATH as virtwave, for every test in the package.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"virtwave": main})
}

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus, "start": startCase, "lay": layState, "commit": commitAll,
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
				env.Setenv(role+"_NAME", "test")
				env.Setenv(role+"_EMAIL", "test@example.com")
			}
			return nil
		},
	})
}

// expectStatus is `status N command args...`, which tells exit status 1 from 2 where `!` cannot.
func expectStatus(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// startCase is `start CASE/STATE`: it enters a new repository, $CASE, and commits a folder of fixtures/safety with its trees.
func startCase(script *testscript.TestScript, _ bool, args []string) {
	dir, err := os.MkdirTemp(script.Getenv("WORK"), "case")
	script.Check(err)
	script.Check(script.Chdir(dir))
	script.Setenv("CASE", dir)
	script.Check(script.Exec("git", "init", "-q"))
	layState(script, false, args)
	commitAll(script, false, nil)
}

// layState is `lay CASE/STATE`, which copies a folder of fixtures/safety over the working directory.
func layState(script *testscript.TestScript, _ bool, args []string) {
	state := os.DirFS(filepath.Join(script.Getenv("REPO"), "fixtures", "safety", args[0]))
	script.Check(fs.WalkDir(state, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return cmp.Or(err, os.MkdirAll(script.MkAbs(name), 0o755))
		}
		text, err := fs.ReadFile(state, name)
		return cmp.Or(err, os.WriteFile(script.MkAbs(name), text, 0o644))
	}))
}

// commitAll is `commit`, which renders every tree first, and `commit as-is`, which does not.
func commitAll(script *testscript.TestScript, _ bool, args []string) {
	if len(args) == 0 {
		script.Check(script.Exec("virtwave", "render", ".", "-o", "."))
	}
	script.Check(script.Exec("git", "add", "-A"))
	script.Check(script.Exec("git", "commit", "-q", "--allow-empty", "-m", "state"))
}
