package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

func clusterWithHosts(platform string, count int, more string) string {
	text := `apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata: {name: lab}
spec:
  version: "4.20"
  baseDomain: example.com
  gitops: {repoURL: https://git.example.com/f.git}
  network: {machine: 10.0.0.0/24, gateway: 10.0.0.1, dns: 10.0.0.2}
  platform: {` + platform + "}\n  hosts:\n"
	for i := range count {
		text += fmt.Sprintf("    n%d: {ip: 10.0.0.1%[1]d, mac: '02:00:00:00:00:1%[1]d'}\n", i)
	}
	return text + more
}

// outputsOf returns the stream, the tree and the installer's folder, by path.
func outputsOf(t *testing.T, spec string) map[string]string {
	t.Helper()
	t.Chdir(t.TempDir())
	writeFiles(t, ".", map[string]string{"spec.yaml": spec, "out/stream": mustRender(t, spec)})
	_, diagnostics := generator.WriteTrees("out/tree", []string{"spec.yaml"}, generator.Options{Repository: "."})
	if diagnostics = append(diagnostics, writeInstaller(t, "out")...); diagnostics.HasErrors() {
		t.Fatal(lines(diagnostics))
	}
	return readTree(t, "out")
}

func TestAJoiningHostLeavesTheInstallAsItWas(t *testing.T) {
	const vips = "{apiVIPs: 10.0.0.5, ingressVIPs: 10.0.0.6}"
	// The names sort before and after the others, and the first has the lowest address.
	const joining = `    a: {ip: 10.0.0.7, mac: "02:00:00:00:00:07", joinLater: true}
    z: {mac: "02:00:00:00:00:08", joinLater: true}
`
	for platform, counts := range map[string][]int{
		"none: {}": {1, 3, 4, 5}, "libvirt: {}": {1, 3, 5}, "baremetal: " + vips: {3, 5}, "libvirt: " + vips: {3, 4},
	} {
		for _, count := range counts {
			t.Run(fmt.Sprint(platform, count), func(t *testing.T) {
				before := outputsOf(t, clusterWithHosts(platform, count, ""))
				after := outputsOf(t, clusterWithHosts(platform, count, joining))
				config := after["nodes-config.yaml"]
				if strings.Count(config, "hostname:") != 2 || strings.Contains(config, "hostname: n") {
					t.Errorf("nodes-config.yaml is:\n%s", config)
				}
				for _, record := range []string{
					"host-record=a.lab.example.com,10.0.0.7", "# Add z.lab.example.com once DHCP has reserved its address.",
				} {
					rest, tail, found := strings.Cut(after["dns/dnsmasq.conf"], record+"\n")
					if after["dns/dnsmasq.conf"] = rest + tail; !found {
						t.Errorf("dnsmasq.conf lacks %q", record)
					}
				}
				for _, name := range []string{"nodes-config.yaml", "terraform-join/main.tf", "dns/zone.db", "README.md"} {
					delete(before, name)
					delete(after, name)
				}
				if diff := cmp.Diff(before, after); diff != "" {
					t.Errorf("(-without +with the hosts):\n%s", diff)
				}
			})
		}
	}
}

func TestAJoiningHostIsWrittenLikeAnInstalledWorker(t *testing.T) {
	const mac, nics = `mac: "02:00:00:00:00:21"`, `interfaces: {eno1: "02:00:00:00:00:21", eno2: "02:00:00:00:00:22"}`
	for _, fields := range []string{
		mac + ", rootDeviceHints: {wwn: '0x5000', rotational: false}",
		nics + ", ip: 10.0.0.21, bond: 802.3ad, vlan: 20, mtu: 9000, rootDevice: /dev/sdb",
		mac + ", networkConfig: {interfaces: [{name: eno1, type: ethernet, state: up, ipv4: {enabled: true, dhcp: true}}]}",
	} {
		lastHost := func(how, file string) map[string]any {
			var config struct{ Hosts []map[string]any }
			outputs := outputsOf(t, clusterWithHosts("none: {}", 3, "    new: {"+fields+", "+how+"}\n"))
			must(t, yaml.Unmarshal([]byte(outputs[file]), &config))
			return config.Hosts[len(config.Hosts)-1]
		}
		installed := lastHost("role: worker", "agent-config.yaml")
		delete(installed, "role")
		if diff := cmp.Diff(installed, lastHost("joinLater: true", "nodes-config.yaml")); diff != "" {
			t.Errorf("%s (-installed +joining):\n%s", fields, diff)
		}
	}
}
