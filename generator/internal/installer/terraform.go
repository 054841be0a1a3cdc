package installer

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/tf"
)

// guestDisk is what Linux calls a guest's one virtio disk.
const guestDisk = "vda"

// provider is a release of dmacvicar/libvirt.
type provider struct {
	// constraint never reaches the next minor release, which may have another schema.
	constraint string
	// usesBlocks is set for 0.7 and 0.8. 0.9 has nested attributes instead.
	usesBlocks bool
}

var providerForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(~> ?|= ?)?v?(0\.[789])(\.\d{1,3})?$`) })

func parseProvider(version string) (provider, bool) {
	match := providerForm().FindStringSubmatch(version)
	if match == nil {
		return provider{}, false
	}
	isRange, minor, patch := strings.HasPrefix(match[1], "~"), match[2], match[3]
	found := provider{constraint: minor + patch, usesBlocks: minor != "0.9"}
	switch {
	case !found.usesBlocks && patch == "":
		found.constraint = "~> " + spec.LibvirtProvider
	case isRange || patch == "":
		found.constraint = "~> " + minor + cmp.Or(patch, ".0")
	}
	// 0.9.0 had a schema of its own.
	return found, minor+patch != "0.9.0"
}

// guest is one host as libvirt sees it.
type guest struct {
	*spec.Host
	cluster *spec.Cluster
	libvirt *spec.Libvirt
}

func (g guest) domainName() string { return g.cluster.Metadata.Name + "-" + g.Name }

// label names the guest's resources. Host names have no underscore, so labels stay distinct.
func (g guest) label() string {
	label := strings.ReplaceAll(g.Name, ".", "_")
	if label[0] <= '9' {
		return "_" + label
	}
	return label
}

func (g guest) memoryMiB() int64 { return (g.Memory.Value() + 1<<20 - 1) >> 20 }

func (g guest) volumeAttribute(name string) hclwrite.Tokens {
	return tf.Reference("libvirt_volume", g.label(), name)
}

// iso is absolute, as libvirt demands. Terraform runs in the folder below the installer's.
func (g guest) iso() hclwrite.Tokens {
	if path.IsAbs(g.libvirt.ISO) {
		return tf.Text(g.libvirt.ISO)
	}
	return hclwrite.TokensForFunctionCall("abspath", tf.Text(path.Join("..", g.libvirt.ISO)))
}

func terraform(c *spec.Cluster) []byte {
	libvirt := c.Spec.Platform.Libvirt
	pinned, _ := parseProvider(libvirt.ProviderVersion)
	file := tf.NewFile("dmacvicar/libvirt", pinned.constraint)
	tf.Set(tf.Block(file.Body(), "provider", "libvirt"), tf.Is("uri", tf.Text(libvirt.URI)))
	for _, host := range c.Spec.AllHosts {
		g := guest{host, c, libvirt}
		volume, domain := tf.Block(file.Body(), "resource", "libvirt_volume", g.label()), tf.Block(file.Body(), "resource", "libvirt_domain", g.label())
		tf.Set(volume, tf.Is("name", tf.Text(g.domainName()+".qcow2")), tf.Is("pool", tf.Text(libvirt.Pool)))
		tf.Set(domain, tf.Is("name", tf.Text(g.domainName())), tf.Is("autostart", tf.Bool(true)), tf.Is("vcpu", tf.Number(g.CPU)), tf.Is("memory", tf.Number(g.memoryMiB())))
		if pinned.usesBlocks {
			g.writeBlocks(volume, domain)
		} else {
			g.writeAttributes(volume, domain)
		}
	}
	return hclwrite.Format(file.Bytes())
}

// writeBlocks is for 0.7 and 0.8. In both schemas the disk boots before the CD-ROM, so the installed system wins once there is one.
func (g guest) writeBlocks(volume, domain *hclwrite.Body) {
	tf.Set(volume, tf.Is("format", tf.Text("qcow2")), tf.Is("size", tf.Number(g.Disk.Value())))
	tf.Set(tf.Block(domain, "cpu"), tf.Is("mode", tf.Text("host-passthrough")))
	tf.Set(tf.Block(domain, "boot_device"), tf.Is("dev", tf.TextList("hd", "cdrom")))
	tf.Set(tf.Block(domain, "disk"), tf.Is("volume_id", g.volumeAttribute("id")))
	tf.Set(tf.Block(domain, "disk"), tf.Is("file", g.iso()))
	for _, nic := range g.NICs {
		tf.Set(tf.Block(domain, "network_interface"), tf.Is("bridge", tf.Text(g.libvirt.Bridge)), tf.Is("mac", tf.Text(nic.MAC)))
	}
}

var machineTypes = map[string]string{"amd64": "q35", "arm64": "virt", "ppc64le": "pseries", "s390x": "s390-ccw-virtio"}

// writeAttributes is for 0.9, which defaults almost nothing.
func (g guest) writeAttributes(volume, domain *hclwrite.Body) {
	architecture := g.cluster.Spec.Architecture
	os := []tf.Attribute{
		tf.Is("type", tf.Text("hvm")),
		tf.Is("type_arch", tf.Text(g.cluster.Spec.MachineArchitecture())),
		tf.Is("type_machine", tf.Text(machineTypes[architecture])),
		tf.Is("boot_devices", tf.Column(tf.Object(tf.Is("dev", tf.Text("hd"))), tf.Object(tf.Is("dev", tf.Text("cdrom"))))),
	}
	if architecture == "arm64" {
		os = append(os, tf.Is("firmware", tf.Text("efi")))
	}
	tf.Set(volume, tf.Is("capacity", tf.Number(g.Disk.Value())), tf.Is("target.format.type", tf.Text("qcow2")))
	tf.Set(domain, tf.Is("memory_unit", tf.Text("MiB")), tf.Is("type", tf.Text("kvm")), tf.Is("running", tf.Bool(true)))
	domain.AppendNewline()
	tf.Set(domain, tf.Is("cpu.mode", tf.Text("host-passthrough")), tf.Is("os", tf.Object(os...)))
	if architecture == "amd64" || architecture == "arm64" {
		tf.Set(domain, tf.Is("features.acpi", tf.Bool(true)))
	}
	tf.Set(domain, tf.Is("devices", g.devices()))
}

func (g guest) devices() hclwrite.Tokens {
	cdromBus := "scsi"
	if g.cluster.Spec.Architecture == "amd64" {
		cdromBus = "sata"
	}
	disk := tf.Object(
		tf.Is("source.volume", tf.Object(tf.Is("pool", g.volumeAttribute("pool")), tf.Is("volume", g.volumeAttribute("name")))),
		tf.Is("target", tf.Object(tf.Is("dev", tf.Text(guestDisk)), tf.Is("bus", tf.Text("virtio")))),
		// Without a driver the volume is read as raw.
		tf.Is("driver.type", tf.Text("qcow2")),
	)
	cdrom := tf.Object(
		tf.Is("device", tf.Text("cdrom")),
		tf.Is("source.file.file", g.iso()),
		tf.Is("target", tf.Object(tf.Is("dev", tf.Text("sda")), tf.Is("bus", tf.Text(cdromBus)))),
	)
	var nics []hclwrite.Tokens
	for _, nic := range g.NICs {
		nics = append(nics, tf.Object(tf.Is("source.bridge.bridge", tf.Text(g.libvirt.Bridge)), tf.Is("mac.address", tf.Text(nic.MAC)), tf.Is("model.type", tf.Text("virtio"))))
	}
	return tf.Object(tf.Is("disks", tf.Column(disk, cdrom)), tf.Is("interfaces", tf.Column(nics...)))
}
