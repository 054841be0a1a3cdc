package installer

import "virtwave.dev/virtwave/generator/internal/spec"

// front is how clients reach the API and the router of an agent install.
type front struct {
	// platform is the entry of spec.platform that says so.
	platform string
	// hasVIPs makes it platform baremetal to the installer; otherwise it is none.
	hasVIPs                            bool
	apiVIPs, ingressVIPs, loadBalancer []string
}

func frontOf(s *spec.ClusterSpec) front {
	switch p := s.Platform; {
	case p.Libvirt != nil:
		return front{"libvirt", len(p.Libvirt.APIVIPs)+len(p.Libvirt.IngressVIPs) > 0, p.Libvirt.APIVIPs, p.Libvirt.IngressVIPs, p.Libvirt.LoadBalancer}
	case p.Baremetal != nil:
		return front{"baremetal", true, p.Baremetal.APIVIPs, p.Baremetal.IngressVIPs, nil}
	case p.None != nil:
		return front{platform: "none", loadBalancer: p.None.LoadBalancer}
	}
	return front{}
}
