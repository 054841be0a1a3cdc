// Package installer checks and builds what a cluster is installed from: the configs that openshift-install reads,
// and the folder and instructions around them. What differs by platform comes from the Cluster's platform.
package installer

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The installer's own types are not published as a module. These have the fields that virtwave writes.
type (
	installConfig struct {
		APIVersion                  string        `json:"apiVersion"`
		Metadata                    metadata      `json:"metadata"`
		BaseDomain                  string        `json:"baseDomain"`
		ControlPlane                machinePool   `json:"controlPlane"`
		Compute                     []machinePool `json:"compute"`
		Networking                  networking    `json:"networking"`
		Platform                    any           `json:"platform"`
		Publish                     string        `json:"publish,omitempty"`
		CredentialsMode             string        `json:"credentialsMode,omitempty"`
		Proxy                       *proxy        `json:"proxy,omitempty"`
		ImageDigestSources          []imageSource `json:"imageDigestSources,omitempty"`
		ImageContentSources         []imageSource `json:"imageContentSources,omitempty"`
		AdditionalTrustBundle       string        `json:"additionalTrustBundle,omitempty"`
		AdditionalTrustBundlePolicy string        `json:"additionalTrustBundlePolicy,omitempty"`
		FIPS                        bool          `json:"fips,omitempty"`
		SSHKey                      string        `json:"sshKey,omitempty"`
	}
	metadata struct {
		Name string `json:"name"`
	}
	machinePool struct {
		Name         string `json:"name"`
		Architecture string `json:"architecture"`
		Replicas     int    `json:"replicas"`
		Platform     any    `json:"platform,omitzero"`
	}
	networking struct {
		NetworkType    string         `json:"networkType"`
		MachineNetwork []networkEntry `json:"machineNetwork"`
		ClusterNetwork []networkEntry `json:"clusterNetwork"`
		ServiceNetwork []string       `json:"serviceNetwork"`
	}
	networkEntry struct {
		CIDR       string `json:"cidr"`
		HostPrefix int    `json:"hostPrefix,omitempty"`
	}
	proxy struct {
		HTTPProxy  string `json:"httpProxy,omitempty"`
		HTTPSProxy string `json:"httpsProxy,omitempty"`
		NoProxy    string `json:"noProxy,omitempty"`
	}
	imageSource struct {
		Source  string   `json:"source"`
		Mirrors []string `json:"mirrors"`
	}
)

// ipv6HostPrefix is the only share of an IPv6 pod network that the installer takes.
const ipv6HostPrefix = 64

func newInstallConfig(c *spec.Cluster, install platform.Install) *installConfig {
	s := &c.Spec
	config := &installConfig{
		APIVersion:      "v1",
		Metadata:        metadata{c.Metadata.Name},
		BaseDomain:      s.BaseDomain,
		ControlPlane:    newMachinePool(spec.Master, s.ControlPlane, install.ControlPlane),
		Compute:         []machinePool{newMachinePool(spec.Worker, s.Workers, install.Compute)},
		Networking:      newNetworking(s.Network),
		Platform:        install.Platform,
		Publish:         s.Publish,
		CredentialsMode: install.CredentialsMode,
		FIPS:            s.FIPS,
	}
	for _, key := range s.SSHKeys {
		config.SSHKey = strings.TrimSpace(config.SSHKey + "\n" + tidyKey(key))
	}
	if p := s.Proxy; p != nil {
		config.Proxy = &proxy{p.HTTPProxy, p.HTTPSProxy, strings.Join(noProxyEntries(p.NoProxy...), ",")}
	}
	sources := &config.ImageDigestSources
	if !s.Release.AtLeast(4, 14) {
		sources = &config.ImageContentSources
	}
	for _, mirror := range s.Mirrors.List {
		*sources = append(*sources, imageSource{mirror.Source, mirror.Mirrors})
	}
	if s.TrustBundleFile != nil {
		// By default the cluster's own pods trust the bundle only when there is a proxy.
		config.AdditionalTrustBundle, config.AdditionalTrustBundlePolicy = strings.TrimSpace(string(s.TrustBundleFile.Text))+"\n", "Always"
	}
	return config
}

// tidyKey leaves one space between a key's parts, as an agent install demands. Options may hold quoted spaces, so they stay.
func tidyKey(key string) string {
	key = strings.TrimSpace(key)
	if (strings.HasPrefix(key, "ssh-") || strings.HasPrefix(key, "ecdsa-")) && !strings.ContainsAny(key, "\r\n") {
		return strings.Join(strings.Fields(key), " ")
	}
	return key
}

// noProxyEntries gives each entry once, and names in lower case. The installer or the agent refuses anything else.
func noProxyEntries(texts ...string) (entries []string) {
	seen := map[string]bool{}
	for _, entry := range strings.Fields(strings.ReplaceAll(strings.Join(texts, " "), ",", " ")) {
		if !platform.IsIPv6(entry) {
			entry = strings.ToLower(entry)
		}
		if !seen[entry] {
			entries, seen[entry] = append(entries, entry), true
		}
	}
	return entries
}

func newMachinePool(name string, pool spec.InstallPool, section any) machinePool {
	return machinePool{Name: name, Architecture: pool.Architecture, Replicas: *pool.Replicas, Platform: section}
}

func newNetworking(network spec.ClusterNetwork) networking {
	built := networking{NetworkType: platform.OVN, ServiceNetwork: network.Service}
	for _, cidr := range network.Machine {
		built.MachineNetwork = append(built.MachineNetwork, networkEntry{CIDR: cidr})
	}
	for _, cidr := range network.Cluster {
		entry := networkEntry{CIDR: cidr, HostPrefix: network.HostPrefix}
		if platform.IsIPv6(cidr) {
			entry.HostPrefix = ipv6HostPrefix
		}
		built.ClusterNetwork = append(built.ClusterNetwork, entry)
	}
	return built
}
