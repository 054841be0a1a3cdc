package agent

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// section is the platform mapping of install-config.
type section struct {
	Baremetal *baremetal `json:"baremetal,omitempty"`
	None      *struct{}  `json:"none,omitempty"`
}

type baremetal struct {
	APIVIPs     []string `json:"apiVIPs"`
	IngressVIPs []string `json:"ingressVIPs"`
}

func (h hosts) Install() platform.Install {
	install := platform.Sections(newSection(&h.cluster.Spec), struct{}{}, struct{}{})
	install.Verify = h.verifyInstallConfig
	install.Documents = []platform.Document{{
		Kind: kube.AgentConfig.Kind, File: "agent-config.yaml", Value: newAgentConfig(h.cluster),
		Fields: agentFields, Verify: h.verifyAgentConfig,
	}}
	return install
}

func newSection(s *spec.ClusterSpec) section {
	endpoints := endpointsOf(s)
	if !endpoints.hasVIPs {
		return section{None: &struct{}{}}
	}
	return section{Baremetal: &baremetal{
		APIVIPs:     platform.PrimaryFirst(endpoints.apiVIPs, s.Network),
		IngressVIPs: platform.PrimaryFirst(endpoints.ingressVIPs, s.Network),
	}}
}

func (s section) vips() []string {
	if s.Baremetal == nil {
		return nil
	}
	return slices.Concat(s.Baremetal.APIVIPs, s.Baremetal.IngressVIPs)
}

func (h hosts) verifyInstallConfig(p platform.Patched) {
	var config struct {
		Metadata struct {
			Name string `json:"name"`
		} `json:"metadata"`
		BaseDomain string `json:"baseDomain"`
		Platform   struct {
			section
			VSphere *baremetal `json:"vsphere"`
			Nutanix *baremetal `json:"nutanix"`
		} `json:"platform"`
	}
	if !p.Decode(&config, true) {
		return
	}
	c := h.cluster
	// A patch may move the spec's VIPs to another platform that an agent installs.
	if on := &config.Platform; endpointsOf(&c.Spec).hasVIPs {
		on.Baremetal = cmp.Or(on.Baremetal, on.VSphere, on.Nutanix)
	}
	keepsVIPs := slices.Equal(config.Platform.vips(), newSection(&c.Spec).vips())
	// An error in the new value is the greater news.
	if c.Diags.HasErrors() {
		return
	}
	if config.Metadata.Name != c.Metadata.Name || config.BaseDomain != c.Spec.BaseDomain || !keepsVIPs {
		p.Report(diag.PatchBypassesSpec, "would have another name, domain or VIP than the DNS files; change that in the spec itself")
	}
}
