// Package e2e tests virtwave against a real Argo CD and API server. `make e2e` runs it; docs/e2e.md says what it shows.
package e2e

import (
	"fmt"
	"log"
	"net"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// buildDir holds what run.sh built and gathered, and the servers' logs.
var buildDir = os.Getenv("VIRTWAVE_E2E_BUILD")

func TestMain(m *testing.M) {
	if buildDir != "" {
		if err := raiseLoopback(); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(m.Run())
}

// raiseLoopback refuses any network namespace but a new one, where every interface is still down.
func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is up, so this is not a new network namespace; run make e2e", i.Name)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// patience is far above what any step takes on a busy machine. Only a failing test waits it out.
const patience = 10 * time.Minute

// await polls until pending returns nil; its error says what is still missing.
func await(t *testing.T, what string, pending func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(700 * time.Millisecond) {
		err := pending()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s: %v", what, err)
		}
	}
}

// expect is nil if got is want.
func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s is %#v, want %#v", what, got, want)
	}
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// parallel runs a subtest beside the others.
func parallel(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		test(t)
	})
}
