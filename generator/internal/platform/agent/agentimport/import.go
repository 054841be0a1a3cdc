// Package agentimport reads the files of an agent install: the VIPs in install-config.yaml, and agent-config.yaml.
package agentimport

import (
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Importer gives platform baremetal to a cluster that has it, and none to any other.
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
	baremetal := draft.Map(config, "platform", "baremetal")
	draft.Rename(baremetal, "apiVIP", "apiVIPs", draft.Listed)
	draft.Rename(baremetal, "ingressVIP", "ingressVIPs", draft.Listed)
}

func (c *cluster) Describe(s *spec.ClusterSpec) {
	type section struct {
		Baremetal *struct{ APIVIPs, IngressVIPs []string }
	}
	if vips := draft.Decode[struct{ Platform section }](c.Install).Platform.Baremetal; vips != nil {
		s.Platform.Baremetal = &spec.Baremetal{APIVIPs: vips.APIVIPs, IngressVIPs: vips.IngressVIPs}
	} else {
		s.Platform.None = &spec.NoPlatform{}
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
