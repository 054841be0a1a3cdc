// Package agent is the platforms whose hosts are installed from an agent ISO: baremetal, none, and libvirt,
// which is one of those two on guests that Terraform makes.
package agent

import (
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Definition stands for the three in the list of platforms.
var Definition = platform.Definition{
	Keys: []string{"libvirt", "baremetal", "none"},
	New:  func(c *spec.Cluster) platform.Platform { return hosts{cluster: c} },

	InstallFields: installFields,
}

// hosts is the platform of one Cluster.
type hosts struct {
	platform.Base
	cluster *spec.Cluster
}

func (h hosts) Traits() platform.Traits {
	hasVIPs := endpointsOf(&h.cluster.Spec).hasVIPs
	traits := platform.Traits{
		OneArchitecture:   true,
		OnlyAMD64AndARM64: hasVIPs,
		HasVIPs:           hasVIPs,
		ManifestDir:       "openshift",
	}
	if showsAgent(&h.cluster.Spec) {
		traits.MaxHostPrefix, traits.DropsOVNConfig = 25, true
	}
	return traits
}

func (h hosts) Files() (files []platform.File) {
	s := &h.cluster.Spec
	add := func(path string, content []byte) {
		files = append(files, platform.File{Path: path, Content: content, Mode: platform.Public})
	}
	if s.Platform.Libvirt != nil && h.Join() != nil {
		add(joinTerraformDir+"/main.tf", libvirtTerraform(h.cluster, s.JoiningHosts, joinISO(h.cluster)))
	}
	if !s.Installs() {
		return files
	}
	if s.Platform.Libvirt != nil {
		add(platform.TerraformFile, libvirtTerraform(h.cluster, s.AllHosts, s.Platform.Libvirt.ISO))
	}
	records := newRecords(h.cluster)
	add("dns/dnsmasq.conf", records.dnsmasq())
	add("dns/zone.db", records.zone())
	return files
}
