package installer_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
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
			installer.Check(c)
			if diff := cmp.Diff(test.want, platformtest.Findings(c)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
