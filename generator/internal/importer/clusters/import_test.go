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
		"azure: {region: eastus, baseDomainResourceGroupName: dns}": {"azure", false},
		"GCP: {projectId: shop, region: us-east1}":                  {"gcp", false},
		"vSphere: {vcenter: vc.example.com}":                        {"vsphere", false},
		"gcp: {projectID: $PROJECT, region: $REGION}":               {"none", true},
		"vsphere: {}":                    {"none", true},
		"none: {}":                       {"none", false},
		"nutanix: {apiVIPs: [10.0.0.2]}": {"none", true},
	} {
		var set manifest.Set
		var diags diag.List
		config := "{apiVersion: v1, metadata: {name: prod}, baseDomain: example.com, platform: {" + section + "}}"
		set.AddPiece("install-config.yaml", manifest.Piece{Text: []byte(config)}, &diags)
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

func TestAConfigThatNoAgentInstallsNeedsNoSilence(t *testing.T) {
	const twoNetworks = "networking: {machineNetwork: [{cidr: 10.0.0.0/24}, {cidr: 10.1.0.0/24}]}, "
	const vips = "platform: {baremetal: {apiVIPs: [192.0.2.5], ingressVIPs: [192.0.2.6]}}"
	for _, rest := range []string{
		"platform: {gcp: {projectID: x, region: us-east1}}",
		"publish: Internal, platform: {azure: {region: eastus}}",
		"credentialsMode: Passthrough, platform: {openstack: {cloud: a}}",
		twoNetworks + "platform: {nutanix: {}}",
		twoNetworks + "platform: {baremetal: {apiVIPs: [10.0.0.5], ingressVIPs: [10.0.0.6]}}",
		"proxy: {httpsProxy: 'https://proxy:3128'}, platform: {none: {}}",
		"platform: {aws: {region: cn-north-1, amiID: ami-0123456789abcdef0}}",
		"networking: {machineNetwork: [{cidr: 192.0.2.1/24}]}, " + vips,
		"networking: {machineNetwork: [{cidr: 192.0.2.0/24}]}, publish: Internal, " + vips,
	} {
		var set manifest.Set
		var diags diag.List
		set.AddPiece("install-config.yaml", manifest.Piece{Text: []byte("{apiVersion: v1, metadata: {name: prod}, baseDomain: example.com, " + rest + "}")}, &diags)
		specs, _ := clusters.Import(&set, "4.19", &diags)
		if len(specs) != 1 || specs[0].Body["silence"] != nil || diags.Len() > 0 {
			t.Errorf("%s gives %d specs and %v", rest, len(specs), diags.Sorted())
		}
	}
}
