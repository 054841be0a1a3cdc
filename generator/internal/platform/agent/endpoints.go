package agent

import "virtwave.dev/virtwave/generator/internal/spec"

// endpoints are how clients reach the API and the router of an agent install.
type endpoints struct {
	// key is the entry of spec.platform that says so.
	key string
	// hasVIPs makes it platform baremetal to the installer; otherwise it is none.
	hasVIPs                            bool
	apiVIPs, ingressVIPs, loadBalancer []string
}

func endpointsOf(s *spec.ClusterSpec) endpoints {
	switch p := s.Platform; {
	case p.Libvirt != nil:
		hasVIPs := len(p.Libvirt.APIVIPs)+len(p.Libvirt.IngressVIPs) > 0
		return endpoints{"libvirt", hasVIPs, p.Libvirt.APIVIPs, p.Libvirt.IngressVIPs, p.Libvirt.LoadBalancer}
	case p.Baremetal != nil:
		return endpoints{"baremetal", true, p.Baremetal.APIVIPs, p.Baremetal.IngressVIPs, nil}
	case p.None != nil:
		return endpoints{key: "none", loadBalancer: p.None.LoadBalancer}
	}
	return endpoints{}
}
