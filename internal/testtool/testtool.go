// Package testtool finds the real programs that some tests run.
package testtool

import (
	"os"
	"os/exec"
	"testing"
)

// Path returns the program's path. Without it the test is skipped, so that `make test` needs only Go;
// with VIRTWAVE_TEST_TOOLS=1, as in CI, it fails instead.
func Path(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	switch {
	case err == nil:
	case os.Getenv("VIRTWAVE_TEST_TOOLS") == "1":
		t.Fatalf("%s is not installed", program)
	default:
		t.Skipf("%s is not installed", program)
	}
	return path
}
