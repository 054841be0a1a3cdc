package spec

import (
	"reflect"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Platform is where a cluster runs.
type Platform struct {
	document.Source
	// Amazon Web Services, installer-provisioned or ROSA.
	AWS *AWS `json:"aws,omitempty"`
	// Microsoft Azure, installer-provisioned.
	Azure *Azure `json:"azure,omitempty"`
	// Google Cloud, installer-provisioned.
	GCP *GCP `json:"gcp,omitempty"`
	// VMware vSphere, installer-provisioned.
	VSphere *VSphere `json:"vsphere,omitempty"`
	// KVM guests made with Terraform and installed from an agent ISO.
	Libvirt *Libvirt `json:"libvirt,omitempty"`
	// Hosts installed from an agent ISO, with virtual IPs for the API and ingress.
	Baremetal *Baremetal `json:"baremetal,omitempty"`
	// Hosts installed from an agent ISO, single or behind your own load balancer. Write none: {}.
	None *NoPlatform `json:"none,omitempty"`
}

// Given returns the keys of the entries that are set, in the order of the fields. A sound spec has exactly one.
func (p *Platform) Given() (keys []string) {
	for field, value := range reflect.ValueOf(p).Elem().Fields() {
		if value.Kind() == reflect.Pointer && !value.IsNil() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			keys = append(keys, key)
		}
	}
	return keys
}
