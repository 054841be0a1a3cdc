//go:build guest

// Package guest boots Debian under QEMU from what virtwave renders. `make guest` runs it; docs/guest-test.md says what it shows.
package guest

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// The guest is given only what virtwave renders. What is expected of it is what the specs in testdata ask for.
func TestGuest(t *testing.T) {
	t.Parallel()
	storage := t.TempDir()
	created, edited := render(t, "testdata/created.yaml"), render(t, "testdata/edited.yaml")

	var first report
	passed := t.Run("first boot", func(t *testing.T) {
		first = boot(t, created, storage)
		expectConfigured(t, created, first, "db", 64<<20)
		expect(t, "the commands that ran", first.Commands, []string{"bootcmd", "runcmd"})
		expect(t, "the number of lines on the data disk", len(first.Data), 1)
		expect(t, "whether there is a host key", first.HostKey != "", true)
	})
	if !passed {
		return
	}

	t.Run("second boot", func(t *testing.T) {
		// With the NICs in each other's slots, an address that was tied to a NIC's name or place would go to the wrong one.
		slices.Reverse(edited.Domain.Devices.Interfaces)
		second := boot(t, edited, storage)
		expectConfigured(t, edited, second, "store", 128<<20)
		// bootcmd runs at every boot, which shows that cloud-init read the user data and chose not to run the rest.
		expect(t, "the commands that ran", second.Commands, []string{"bootcmd", "runcmd", "bootcmd"})
		expect(t, "the file on the data disk", second.Data, first.Data)
		expect(t, "the host key", second.HostKey, first.HostKey)

		mac := created.macOn(t, lan)
		if second.NICs[mac].Name == first.NICs[mac].Name || second.Disks[dataDisk].Device == first.Disks[dataDisk].Device {
			t.Error("the static NIC or the data disk kept its device name, so this boot does not show how the guest finds it")
		}
	})
}

// These guests also show that the pod network offers the default route that TestGuest's declines.
func TestSecondNIC(t *testing.T) {
	t.Parallel()
	onPod := guestNIC{Addresses: []string{"10.0.2.2/24"}, GatewayAnswers: map[string]bool{"10.0.2.1": true}, MTU: 1500}

	t.Run("stays down without network data", func(t *testing.T) {
		m := render(t, "testdata/two-nics.yaml")
		expectNICs(t, m, boot(t, m, t.TempDir()), onPod, guestNIC{MTU: 1500})
	})

	t.Run("with dhcp has a lease and a second default route", func(t *testing.T) {
		m := render(t, "testdata/dhcp.yaml")
		expectNICs(t, m, boot(t, m, t.TempDir()), onPod,
			guestNIC{Addresses: []string{"192.0.2.200/24"}, GatewayAnswers: map[string]bool{"192.0.2.1": true}, MTU: 1500})
	})
}

const dataDisk = "virtio-data"

// expectConfigured checks what must hold after any boot.
func expectConfigured(t *testing.T, m machine, got report, hostname string, dataBytes int64) {
	t.Helper()
	source, _, _ := strings.Cut(got.CloudInit.Datasource, " ")
	expect(t, "cloud-init's data source", source, "DataSourceNoCloud")
	expect(t, "cloud-init's errors", got.CloudInit.Errors, nil)
	expect(t, "the firmware UUID", got.UUID, m.Domain.Firmware.UUID)
	expect(t, "the host name", got.Hostname, hostname)
	expect(t, "the authorized keys", slices.Sorted(slices.Values(got.AuthorizedKeys)), []string{
		"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB ann",
		"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgIC bob",
	})
	expectNICs(t, m, got,
		guestNIC{Addresses: []string{"10.0.2.2/24"}, Routes: map[string]string{"10.128.0.0/14": "10.0.2.1"}, MTU: 1500},
		guestNIC{
			Addresses: []string{"192.0.2.53/24"}, GatewayAnswers: map[string]bool{"192.0.2.1": true},
			Routes: map[string]string{"198.51.100.0/24": "192.0.2.254"}, Search: []string{"example.com"}, MTU: 1400,
		})
	expect(t, "the disk "+dataDisk, got.Disks[dataDisk], guestDisk{Bytes: dataBytes, MountedAt: "/srv/data"},
		cmpopts.IgnoreFields(guestDisk{}, "Device"))
}

func expectNICs(t *testing.T, m machine, got report, onPod, onLAN guestNIC) {
	t.Helper()
	expect(t, "the NICs", got.NICs, map[string]guestNIC{m.macOn(t, podNetwork): onPod, m.macOn(t, lan): onLAN},
		cmpopts.IgnoreFields(guestNIC{}, "Name"))
}

func expect[T any](t *testing.T, what string, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return stdout
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
