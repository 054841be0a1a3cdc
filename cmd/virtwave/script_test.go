package main

import (
	"errors"
	"flag"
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
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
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
