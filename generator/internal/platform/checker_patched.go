package platform

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// ReadConfig takes install-config after its patches. The Checker's spec then has the networks, replicas and
// architectures that the installer would read, its defaults included, while the Cluster's own stays as written.
func (c *Checker) ReadConfig(config Setting) {
	c.Config = config
	if !config.IsPatched() {
		return
	}
	patched := *c.ClusterSpec
	c.ClusterSpec = &patched
	networking := config.At("networking")
	c.Network.Machine = listOr(networking.At("machineNetwork").Texts("cidr"), networking.At("machineCIDR"), spec.DefaultMachineNetwork)
	c.Network.Service = listOr(networking.At("serviceNetwork").Texts(), networking.At("serviceCIDR"), spec.DefaultServiceNetwork)
	c.Network.Cluster = listOr(c.PodNetworks().Texts("cidr"), Setting{}, spec.DefaultClusterNetwork)
	c.FIPS = config.At("fips").Value() == true
	c.ControlPlane = readPool(c.ControlPlane, c.PoolSettings(spec.Master))
	c.Workers = readPool(c.Workers, c.PoolSettings(spec.Worker))
}

func listOr(list []string, older Setting, fallback string) []string {
	if len(list) > 0 {
		return list
	}
	return []string{cmp.Or(older.Text(), fallback)}
}

func readPool(pool spec.InstallPool, settings Setting) spec.InstallPool {
	pool.Replicas = new(spec.DefaultReplicas)
	if replicas := settings.At("replicas"); replicas.Present() {
		pool.Replicas = new(replicas.Int())
	}
	pool.Architecture = cmp.Or(settings.At("architecture").Text(), pool.Architecture)
	// The platform judges a type that a patch gives or takes away.
	if section := settings.At("platform"); section.IsPatched() &&
		!slices.ContainsFunc(section.Keys(), func(key string) bool { return section.At(key, "type").Text() == pool.InstanceType }) {
		pool.InstanceType = ""
	}
	return pool
}

// PodNetworks returns install-config's list of them, under either of its names.
func (c *Checker) PodNetworks() Setting {
	networking := c.Config.At("networking")
	if older := networking.At("clusterNetworks"); older.Present() && len(networking.At("clusterNetwork").Items()) == 0 {
		return older
	}
	return networking.At("clusterNetwork")
}

// PoolSettings returns install-config's pool for spec.Master or spec.Worker.
func (c *Checker) PoolSettings(role string) Setting {
	if role == spec.Master {
		return c.Config.At("controlPlane")
	}
	compute := c.Config.At("compute")
	for _, pool := range compute.Items() {
		if pool.At("name").Text() == spec.Worker {
			return pool
		}
	}
	// A pool with another name is reported, and most likely meant for the workers.
	if first := compute.At("0"); first.At("name").Text() != EdgePool {
		return first
	}
	return compute.At(spec.Worker)
}

// EdgePool names the compute pool that lies in a cloud's local zones.
const EdgePool = "edge"

// UsesOVN is false once a patch names another network plugin.
func (c *Checker) UsesOVN() bool {
	return cmp.Or(c.Config.At("networking", "networkType").Text(), OVN) == OVN
}

// OVN is the networkType that virtwave writes.
const OVN = "OVNKubernetes"

// AsksForDualStack reports whether a patch turns that on in a cloud, where the platform's section has to say so.
func (c *Checker) AsksForDualStack() bool {
	section := c.Config.At("platform")
	return slices.ContainsFunc(section.Keys(), func(key string) bool {
		return strings.HasPrefix(section.At(key, "ipFamily").Text(), "DualStack")
	})
}

// MachineNetworkAt locates the list of machine networks.
func (c *Checker) MachineNetworkAt() *document.Node {
	return c.Config.At("networking", "machineNetwork").Or(c.At("network", "machine"))
}

// Nodes counts the machines of the install.
func (c *Checker) Nodes() int {
	return *c.ControlPlane.Replicas + *c.Workers.Replicas + c.Config.At("arbiter", "replicas").Int()
}

// IsInternal reports whether an install-config keeps the cluster off the internet.
func IsInternal(config Setting) bool { return config.At("publish").Text() == Internal }

// Internal is the value of publish that does so.
const Internal = "Internal"
