package installer

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"virtwave.dev/virtwave/generator/internal/spec"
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
	return hclwrite.TokensForTraversal(hcl.Traversal{hcl.TraverseRoot{Name: "libvirt_volume"}, hcl.TraverseAttr{Name: g.label()}, hcl.TraverseAttr{Name: name}})
}

// iso is absolute, as libvirt demands. Terraform runs in the folder below the installer's.
func (g guest) iso() hclwrite.Tokens {
	if path.IsAbs(g.libvirt.ISO) {
		return text(g.libvirt.ISO)
	}
	return hclwrite.TokensForFunctionCall("abspath", text(path.Join("..", g.libvirt.ISO)))
}

func terraform(c *spec.Cluster) []byte {
	libvirt := c.Spec.Platform.Libvirt
	pinned, _ := parseProvider(libvirt.ProviderVersion)
	file := hclwrite.NewEmptyFile()
	set(addBlock(file.Body(), "terraform").AppendNewBlock("required_providers", nil).Body(),
		is("libvirt", object(is("source", text("dmacvicar/libvirt")), is("version", text(pinned.constraint)))))
	set(addBlock(file.Body(), "provider", "libvirt"), is("uri", text(libvirt.URI)))
	for _, host := range c.Spec.AllHosts {
		g := guest{host, c, libvirt}
		volume, domain := addBlock(file.Body(), "resource", "libvirt_volume", g.label()), addBlock(file.Body(), "resource", "libvirt_domain", g.label())
		set(volume, is("name", text(g.domainName()+".qcow2")), is("pool", text(libvirt.Pool)))
		set(domain, is("name", text(g.domainName())), is("autostart", yes()), is("vcpu", number(int64(g.CPU))), is("memory", number(g.memoryMiB())))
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
	set(volume, is("format", text("qcow2")), is("size", number(g.Disk.Value())))
	set(addBlock(domain, "cpu"), is("mode", text("host-passthrough")))
	set(addBlock(domain, "boot_device"), is("dev", list(text("hd"), text("cdrom"))))
	set(addBlock(domain, "disk"), is("volume_id", g.volumeAttribute("id")))
	set(addBlock(domain, "disk"), is("file", g.iso()))
	for _, nic := range g.NICs {
		set(addBlock(domain, "network_interface"), is("bridge", text(g.libvirt.Bridge)), is("mac", text(nic.MAC)))
	}
}

var machineTypes = map[string]string{"amd64": "q35", "arm64": "virt", "ppc64le": "pseries", "s390x": "s390-ccw-virtio"}

// writeAttributes is for 0.9, which defaults almost nothing.
func (g guest) writeAttributes(volume, domain *hclwrite.Body) {
	architecture := g.cluster.Spec.Architecture
	os := []attribute{
		is("type", text("hvm")),
		is("type_arch", text(g.cluster.Spec.MachineArchitecture())),
		is("type_machine", text(machineTypes[architecture])),
		is("boot_devices", column(object(is("dev", text("hd"))), object(is("dev", text("cdrom"))))),
	}
	if architecture == "arm64" {
		os = append(os, is("firmware", text("efi")))
	}
	set(volume, is("capacity", number(g.Disk.Value())), is("target.format.type", text("qcow2")))
	set(domain, is("memory_unit", text("MiB")), is("type", text("kvm")), is("running", yes()))
	domain.AppendNewline()
	set(domain, is("cpu.mode", text("host-passthrough")), is("os", object(os...)))
	if architecture == "amd64" || architecture == "arm64" {
		set(domain, is("features.acpi", yes()))
	}
	set(domain, is("devices", g.devices()))
}

func (g guest) devices() hclwrite.Tokens {
	cdromBus := "scsi"
	if g.cluster.Spec.Architecture == "amd64" {
		cdromBus = "sata"
	}
	disk := object(
		is("source.volume", object(is("pool", g.volumeAttribute("pool")), is("volume", g.volumeAttribute("name")))),
		is("target", object(is("dev", text(guestDisk)), is("bus", text("virtio")))),
		// Without a driver the volume is read as raw.
		is("driver.type", text("qcow2")),
	)
	cdrom := object(
		is("device", text("cdrom")),
		is("source.file.file", g.iso()),
		is("target", object(is("dev", text("sda")), is("bus", text(cdromBus)))),
	)
	var nics []hclwrite.Tokens
	for _, nic := range g.NICs {
		nics = append(nics, object(is("source.bridge.bridge", text(g.libvirt.Bridge)), is("mac.address", text(nic.MAC)), is("model.type", text("virtio"))))
	}
	return object(is("disks", column(disk, cdrom)), is("interfaces", column(nics...)))
}
