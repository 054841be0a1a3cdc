package installer_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/installer"
)

func TestThePlatformDecidesTheDocuments(t *testing.T) {
	const overlay = "/cluster-network-03-config.yml"
	for body, want := range map[string][]string{
		"baseDomain: example.com, platform: {aws: {region: us-east-2}}": {"install-config.yaml", "manifests" + overlay},
		"baseDomain: example.com, platform: {none: {}}":                 {"install-config.yaml", "agent-config.yaml", "openshift" + overlay},
		"platform: {none: {}}":                                          {"manifests" + overlay},
		"distribution: rosa, platform: {aws: {region: us-east-2}}":      nil,
	} {
		var files []string
		c := platformtest.Cluster(t, `{version: "4.19", network: {hybrid: true}, `+body+`}`)
		for _, config := range installer.Documents(c) {
			files = append(files, config.File)
		}
		if diff := cmp.Diff(want, files); diff != "" {
			t.Errorf("%s: %s", body, diff)
		}
	}
}

func TestCheckWantsOnePlatform(t *testing.T) {
	invalid := []string{"invalid-platform at spec.platform"}
	for name, test := range map[string]struct {
		body string
		want []string
	}{
		"one":              {"platform: {none: {}}", nil},
		"none":             {"platform: {}", invalid},
		"two":              {"platform: {none: {}, libvirt: {}}", invalid},
		"ROSA outside AWS": {"distribution: rosa, platform: {none: {}}", invalid},
	} {
		t.Run(name, func(t *testing.T) {
			c := platformtest.Cluster(t, `{version: "4.19", `+test.body+`}`)
			installer.Check(c, &bundle.Bundle{})
			if diff := cmp.Diff(test.want, platformtest.Findings(c)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWhatIsPlainIsTidied(t *testing.T) {
	c := platformtest.Cluster(t, `
  version: "4.19"
  baseDomain: example.com
  platform: {none: {}}
  network: {ntp: [NTP.Example.com, pool.ntp.org., "2001:DB8::1"]}
  proxy: {httpProxy: "http://proxy.example.com", noProxy: [.a.com, "b.com, .A.com", b.com]}
  sshKeys: ["ssh-ed25519\tAAAA  me", 'command="a  b" ssh-rsa AAAA']`)
	var got struct {
		AdditionalNTPSources []string
		Proxy                struct{ NoProxy string }
		SSHKey               string
	}
	for _, config := range installer.Documents(c) {
		encoded, _ := json.Marshal(config.Value)
		if err := json.Unmarshal(encoded, &got); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"ntp.example.com", "pool.ntp.org", "2001:DB8::1", ".a.com,b.com", "ssh-ed25519 AAAA me\ncommand=\"a  b\" ssh-rsa AAAA"}
	if diff := cmp.Diff(want, append(got.AdditionalNTPSources, got.Proxy.NoProxy, got.SSHKey)); diff != "" {
		t.Error(diff)
	}
}
