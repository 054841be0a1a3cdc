//go:build guest

package guest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// rootDir holds the kernel, initrd and disk image that root/build.sh made.
var rootDir = os.Getenv("VIRTWAVE_GUEST_ROOT")

// patience is far above what a boot takes on a busy machine. Only a guest that hangs waits it out.
const patience = 25 * time.Minute

const (
	podNetwork = "the pod network"
	lan        = "infra/vlan10"
)

// subnets are the networks that a NIC can be plugged into. QEMU plays each one's router and DHCP server, which offers a default route.
var subnets = map[string]string{
	podNetwork: "net=10.0.2.0/24,host=10.0.2.1,dhcpstart=10.0.2.2",
	lan:        "net=192.0.2.0/24,host=192.0.2.1,dhcpstart=192.0.2.200",
}

// boot runs the VM until it has reported and powered off. Its DataVolumes are files in storage, which outlive the boot.
// If t fails, now or later, the guest's console is printed.
func boot(t *testing.T, m machine, storage string) report {
	t.Helper()
	if rootDir == "" {
		t.Fatal("there is no root to boot; run make guest")
	}
	console, reportFile := filepath.Join(t.TempDir(), "console"), filepath.Join(t.TempDir(), "report")
	t.Cleanup(func() {
		if text, err := os.ReadFile(console); t.Failed() && err == nil {
			t.Logf("the guest's console:\n%s", strings.ReplaceAll(string(text), "\r", ""))
		}
	})
	// NICs come first, so that a new disk moves none of them to another slot.
	args := slices.Concat(machineArgs(m), nicArgs(t, m), diskArgs(t, m, storage),
		[]string{"-serial", "file:" + console, "-serial", "file:" + reportFile})

	ctx, stop := context.WithTimeout(t.Context(), patience)
	defer stop()
	// The new network namespace has no interface that is up, so the guest reaches nothing beyond QEMU's routers.
	qemu := exec.CommandContext(ctx, "unshare", append([]string{"--map-root-user", "--net", "qemu-system-x86_64"}, args...)...)
	output, err := qemu.CombinedOutput()
	if ctx.Err() != nil {
		t.Fatalf("the guest did not power off within %s", patience)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", qemu, err, output)
	}
	return readReport(t, reportFile)
}

func machineArgs(m machine) []string {
	cpu := m.Domain.CPU
	args := []string{
		"-nodefaults", "-no-user-config", "-no-reboot", "-display", "none", "-machine", "q35", "-accel", "tcg",
		"-uuid", m.Domain.Firmware.UUID,
		"-m", fmt.Sprintf("%dB", m.Domain.Memory.Guest.Value()),
		"-smp", fmt.Sprintf("sockets=%d,cores=%d,threads=%d", cpu.Sockets, cpu.Cores, cpu.Threads),
		"-kernel", filepath.Join(rootDir, "vmlinuz"), "-initrd", filepath.Join(rootDir, "initrd.img"),
		// Like firmware, this boots from the first disk. A dumb terminal keeps colours out of the console, and the
		// timer check would fail on a busy machine.
		"-append", "root=/dev/vda rw console=ttyS0 TERM=dumb loglevel=5 panic=-1 no_timer_check",
	}
	if m.Domain.Devices.RNG != nil {
		args = append(args, "-device", "virtio-rng-pci")
	}
	return args
}

func diskArgs(t *testing.T, m machine, storage string) []string {
	t.Helper()
	var args []string
	for _, disk := range m.Domain.Devices.Disks {
		if disk.Disk.Bus != "virtio" {
			t.Fatalf("disk %s is on the bus %q, and this test has only virtio", disk.Name, disk.Disk.Bus)
		}
		var file string
		switch v := find(t, "volume "+disk.Name, m.Volumes, func(v volume) bool { return v.Name == disk.Name }); {
		case v.DataVolume != nil:
			file = provision(t, m.object(t, "DataVolume", v.DataVolume.Name), storage)
			expand(t, m, v.DataVolume.Name, file)
		case v.CloudInitNoCloud != nil:
			file = seed(t, m, *v.CloudInitNoCloud)
		default:
			t.Fatalf("volume %s is neither a DataVolume nor NoCloud, and this test has no other", v.Name)
		}
		args = append(args,
			"-drive", fmt.Sprintf("if=none,id=disk-%s,format=raw,cache=unsafe,file=%s", disk.Name, file),
			"-device", fmt.Sprintf("virtio-blk-pci,drive=disk-%s,serial=%s", disk.Name, disk.Serial))
	}
	return args
}

// provision plays CDI, which fills a DataVolume once. Whatever image it names, it gets Debian.
func provision(t *testing.T, dataVolume object, storage string) string {
	t.Helper()
	file := filepath.Join(storage, dataVolume.Metadata.Name)
	if _, err := os.Stat(file); err == nil {
		return file
	}
	if dataVolume.Spec.Source.Blank != nil {
		must(t, os.WriteFile(file, nil, 0o600))
	} else {
		run(t, "cp", "--sparse=always", filepath.Join(rootDir, "root.img"), file)
	}
	must(t, os.Truncate(file, dataVolume.Spec.Storage.Resources.Requests.Storage.Value()))
	return file
}

// expand plays the storage driver, which gives a block volume the size that its claim asks for.
func expand(t *testing.T, m machine, claim, file string) {
	t.Helper()
	for _, o := range m.objects {
		if o.Kind == "PersistentVolumeClaim" && o.Metadata.Name == claim && o.Metadata.Namespace == m.namespace {
			must(t, os.Truncate(file, o.Spec.Resources.Requests.Storage.Value()))
		}
	}
}

func nicArgs(t *testing.T, m machine) []string {
	t.Helper()
	var args []string
	for _, nic := range m.Domain.Devices.Interfaces {
		wire := find(t, "network "+nic.Name, m.Networks, func(n network) bool { return n.Name == nic.Name }).wire()
		if nic.Model != "virtio" || subnets[wire] == "" {
			t.Fatalf("interface %s is %q on %q, and this test has only virtio on its own subnets", nic.Name, nic.Model, wire)
		}
		args = append(args,
			"-netdev", fmt.Sprintf("user,id=nic-%s,ipv6=off,%s", nic.Name, subnets[wire]),
			"-device", fmt.Sprintf("virtio-net-pci,netdev=nic-%s,mac=%s,romfile=", nic.Name, nic.MACAddress))
	}
	return args
}
