package agent_test

import (
	"encoding/json"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
)

func TestEachEntryHasItsSectionAndFiles(t *testing.T) {
	const vips = "{apiVIPs: 10.0.0.2, ingressVIPs: 10.0.0.3}"
	const baremetal, none = `{"baremetal":{"apiVIPs":["10.0.0.2"],"ingressVIPs":["10.0.0.3"]}}`, `{"none":{}}`
	const dns = "dns/dnsmasq.conf dns/zone.db"
	for entry, want := range map[string][2]string{
		"none: {}":           {none, dns},
		"baremetal: " + vips: {baremetal, dns},
		"libvirt: {}":        {none, "terraform/main.tf " + dns},
		"libvirt: " + vips:   {baremetal, "terraform/main.tf " + dns},
	} {
		on := platforms.Of(platformtest.Cluster(t, `
  version: "4.19"
  baseDomain: example.com
  platform: {`+entry+`}
  hosts: {node: {ip: 10.0.0.5, mac: "02:00:00:00:00:01"}}`))
		section, _ := json.Marshal(on.Install().Platform)
		var paths []string
		for _, file := range on.Files() {
			paths = append(paths, file.Path)
		}
		if got := [2]string{string(section), strings.Join(paths, " ")}; got != want {
			t.Errorf("%s gives %q, not %q", entry, got, want)
		}
	}
}

func TestLibvirtDefaults(t *testing.T) {
	s := platformtest.Cluster(t, `{version: "4.19", architecture: arm64, platform: {libvirt: {}}, hosts: {node: {}}}`).Spec
	if iso := s.Platform.Libvirt.ISO; iso != "/var/lib/libvirt/images/prod-agent.aarch64.iso" {
		t.Errorf("the ISO is %s", iso)
	}
	if host := s.AllHosts[0]; host.CPU != 8 || host.Memory.String() != "16Gi" {
		t.Errorf("the guest has %d vCPUs and %s", host.CPU, &host.Memory)
	}
}
