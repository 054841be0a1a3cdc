package agent

import (
	"net/netip"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// SpareRendezvous is the address that import writes for a cluster in that machine network that came without an agent-config.
func SpareRendezvous(machine string) string {
	subnet, _ := netip.ParsePrefix(machine)
	return subnet.Masked().Addr().Next().Next().String()
}

// showsAgent reports whether the spec says anything that only an agent install reads. One that does not may be
// installed in another way, since these platforms also stand for the install configs that import has no platform for.
func showsAgent(s *spec.ClusterSpec) bool {
	isSpare := func(machine string) bool { return s.RendezvousIP == SpareRendezvous(machine) }
	isAgents := func(patch *document.Node) bool { return patch.At("target", "kind").Text == kube.AgentConfig.Kind }
	return len(s.AllHosts) > 0 || s.Platform.Libvirt != nil || len(s.Network.NTP) > 0 ||
		s.RendezvousIP != "" && !slices.ContainsFunc(s.Network.Machine, isSpare) ||
		slices.ContainsFunc(s.At("patches").Children, isAgents)
}
