// Package agentimport reads the files of an agent install: the VIPs in install-config.yaml, and agent-config.yaml.
package agentimport

import (
	"maps"
	"slices"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Importer gives platform baremetal to a cluster that has it, and to any that an agent installs with VIPs, so that
// its DNS files lead to them. Any other gets none.
var Importer = draft.Importer{
	Key: "baremetal",
	New: func(c *draft.Cluster) draft.Platform { return &cluster{Cluster: c, hosts: map[string]draft.Fields{}} },
}

type cluster struct {
	draft.Base
	*draft.Cluster
	// hosts are the sources of the entries of hosts whose networkConfig is still said in named fields.
	hosts map[string]draft.Fields
	// triedRendezvous counts the steps of fallBackOnRendezvous.
	triedRendezvous int
}

func (*cluster) CompleteInstall(config draft.Fields) {
	draft.ListVIPs(draft.Map(config, "platform", "baremetal"))
}

func (c *cluster) Describe(s *spec.ClusterSpec) {
	s.Platform.None = &spec.NoPlatform{}
	for _, key := range slices.Sorted(maps.Keys(draft.Map(c.Install, "platform"))) {
		section := draft.FieldsOf(draft.Map(c.Install, "platform", key))
		draft.ListVIPs(section)
		vips := draft.Decode[struct{ APIVIPs, IngressVIPs []string }](section)
		if key == "baremetal" || c.Agent != nil && vips.APIVIPs != nil {
			s.Platform = spec.Platform{Baremetal: &spec.Baremetal{APIVIPs: vips.APIVIPs, IngressVIPs: vips.IngressVIPs}}
		}
	}
	if c.Agent != nil {
		c.describeHosts(s)
	}
}

func (c *cluster) Finish() {
	draft.Unwrap(draft.Map(c.Body, "platform", "baremetal"), "apiVIPs", "ingressVIPs")
	for name := range c.hosts {
		host := draft.Map(c.Body, "hosts", name)
		draft.Unwrap(host, "ip")
		draft.Shorten(host, "bond", "mode")
		draft.Shorten(host, "vlan", "id")
	}
}
