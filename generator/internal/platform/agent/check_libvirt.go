package agent

import (
	"net/url"
	"path"
	"strings"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c *checker) checkLibvirt() {
	libvirt, at := c.Platform.Libvirt, c.At("platform", "libvirt")
	if len(c.At("hosts").Children) == 0 {
		c.Diags.Add(diag.MissingField, c.At("hosts"), "Terraform makes one guest for each host, and there is none; add hosts")
	}
	c.checkLinkName(libvirt.Bridge, at.At("bridge"))
	for _, field := range []string{"pool", "iso"} {
		if strings.ContainsFunc(at.At(field).Text, unicode.IsControl) {
			c.Diags.Add(diag.InvalidValue, at.At(field), "%s has a line break or control character; write it on one line", field)
		}
	}
	if uri, err := url.Parse(libvirt.URI); err != nil || !strings.HasPrefix(uri.Scheme, "qemu") {
		c.Diags.Add(diag.InvalidValue, at.At("uri"), "this is not a connection to KVM; write one such as qemu:///system or qemu+ssh://user@host/system")
	}
	switch provider, ok := parseProvider(libvirt.ProviderVersion); {
	case !ok:
		c.Diags.Add(diag.InvalidValue, at.At("providerVersion"), "virtwave knows the provider's schema for 0.7, 0.8, and 0.9 from 0.9.1, but not for %q; write %q",
			libvirt.ProviderVersion, defaultProvider)
	case provider.usesBlocks && !strings.HasSuffix(libvirt.ISO, ".iso"):
		c.Diags.Add(diag.InvalidValue, at.At("iso"), "this provider attaches a file as a CD-ROM only if its name ends in .iso; rename it")
	case provider.usesBlocks && c.Architecture != "amd64":
		c.Diags.Add(diag.GuestMismatch, at.At("providerVersion"), "this provider attaches the ISO by IDE, which %s guests lack; write %q", c.Architecture, defaultProvider)
	}
}

func (c *checker) checkGuest(host *spec.Host) {
	least := c.minimumFor(host.Role)
	if int64(host.CPU) < least.CPUs {
		c.Diags.Add(diag.UndersizedHost, host.At("cpu"), "%s needs %d vCPUs, and this has %d; raise it", least.Role, least.CPUs, host.CPU)
	}
	if host.Memory.Value() < least.MemoryGiB<<30 {
		c.Diags.Add(diag.UndersizedHost, host.At("memory"), "%s needs %dGi of memory, and this has %s; raise it", least.Role, least.MemoryGiB, &host.Memory)
	}
	if host.Disk.Value() < platform.MinimumDiskGB*1e9 {
		c.Diags.Add(diag.UndersizedHost, host.At("disk"), "%s needs a disk of %d GB, and this has %s; raise it", least.Role, platform.MinimumDiskGB, &host.Disk)
	}
	hints := rootDeviceHints(host)
	if dir, device := path.Split(hints.DeviceName); dir == "/dev/" && device != "" && device != guestDisk {
		c.Diags.Add(diag.GuestMismatch, rootDeviceAt(host), "the guest's one disk is /dev/%s, so the installer would find no %s; write that, or remove this", guestDisk, hints.DeviceName)
	}
	if int64(hints.MinSizeGigabytes)*1e9 > host.Disk.Value() {
		c.Diags.Add(diag.GuestMismatch, host.At("rootDeviceHints", "minSizeGigabytes"), "the guest's one disk has only %s; lower this, or raise disk", &host.Disk)
	}
}
