package clusters_test

import (
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/clusters"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
)

func TestAnInstallConfigGoesToItsPlatform(t *testing.T) {
	for section, want := range map[string]struct {
		key       string
		isPatched bool
	}{
		"aws: {region: us-east-2}":                                  {"aws", false},
		"baremetal: {apiVIPs: [10.0.0.2], ingressVIPs: [10.0.0.3]}": {"baremetal", false},
		"none: {}":                       {"none", false},
		"nutanix: {apiVIPs: [10.0.0.2]}": {"none", true},
	} {
		var set manifest.Set
		var diags diag.List
		config := "{apiVersion: v1, metadata: {name: prod}, baseDomain: example.com, platform: {" + section + "}}"
		set.Add("install-config.yaml", []byte(config), &diags)
		specs, _ := clusters.Import(&set, "4.19", &diags)
		if len(specs) != 1 {
			t.Fatalf("%s: %v", section, diags.Sorted())
		}
		body := specs[0].Body
		if draft.Map(body, "platform", want.key) == nil || (body["patches"] != nil) != want.isPatched {
			t.Errorf("%s gives %v", section, body)
		}
	}
}
