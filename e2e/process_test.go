package e2e

import (
	"bytes"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

const loopback = "127.0.0.1"

var portsTaken atomic.Int32

// newPort counts upwards: the network namespace is the tests' own, so every port is free.
func newPort() string { return strconv.Itoa(20000 + int(portsTaken.Add(1))) }

func address(port string) string { return net.JoinHostPort(loopback, port) }

// serve runs a server until the test ends. Of the user's environment it gets only PATH. GOGC spends memory to save CPU.
func serve(t *testing.T, name string, env []string, program string, args ...string) {
	t.Helper()
	output, err := os.Create(filepath.Join(buildDir, "logs", strings.ReplaceAll(t.Name(), "/", "-")+"-"+name+".log"))
	must(t, err)
	// Not t.Context, which ends before the cleanups that still talk to the server.
	ctx, stop := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = t.TempDir()
	command.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + command.Dir, "TMPDIR=" + command.Dir, "GOGC=300"}, env...)
	command.Stdout, command.Stderr = output, output
	must(t, command.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if err := command.Wait(); ctx.Err() == nil {
			t.Errorf("%s ended early (%v); see %s", name, err, output.Name())
		}
	}()
	t.Cleanup(func() {
		stop()
		<-ended
		must(t, output.Close())
	})
}

func awaitListener(t *testing.T, name, network, address string) {
	t.Helper()
	await(t, name+" to listen", func() error {
		connection, err := net.Dial(network, address)
		if err != nil {
			return err
		}
		return connection.Close()
	})
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = []string{"PATH=" + os.Getenv("PATH")}
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return stdout
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o600))
}
