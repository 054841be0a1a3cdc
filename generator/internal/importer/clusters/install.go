package clusters

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// installConfig has the fields of install-config.yaml that a Cluster has names for.
type installConfig struct {
	BaseDomain, Publish, SSHKey string
	FIPS                        bool
	ControlPlane                machinePool
	Compute                     []machinePool
	Networking                  struct {
		NetworkType                    string
		MachineNetwork, ClusterNetwork []networkEntry
		ServiceNetwork                 []string
	}
	Proxy                                   *struct{ HTTPProxy, HTTPSProxy, NoProxy string }
	ImageDigestSources, ImageContentSources []struct {
		Source  string
		Mirrors []string
	}
}

type machinePool struct {
	Architecture string
	Replicas     *int
}

type networkEntry struct {
	CIDR       string
	HostPrefix int
}

// completeInstall writes out what the installer would assume or convert, so that the same meaning compares equal.
func completeInstall(config draft.Fields, on draft.Platform) {
	kube.DropEmpty(config)
	draft.Fill(config, draft.Fields{"controlPlane": draft.Fields{}, "compute": []any{draft.Fields{}}, "networking": draft.Fields{}})
	draft.Fill(draft.Map(config, "controlPlane"), draft.Fields{"name": spec.Master, "replicas": int64(3)})
	for _, pool := range draft.Maps(config, "compute") {
		draft.Fill(pool, draft.Fields{"name": spec.Worker, "replicas": int64(3)})
	}
	convertDeprecated(config)
	draft.Fill(draft.Map(config, "networking"), draft.Fields{
		"networkType":    "OVNKubernetes",
		"machineNetwork": []any{draft.Fields{"cidr": spec.DefaultMachineNetwork}},
		"serviceNetwork": []any{defaultServiceNetwork},
		"clusterNetwork": []any{draft.Fields{"cidr": defaultClusterNetwork, "hostPrefix": int64(defaultHostPrefix)}},
	})
	on.CompleteInstall(config)
	if keys, ok := config["sshKey"].(string); ok {
		config["sshKey"] = strings.Join(sshKeys(keys), "\n")
	}
}

// The installer's defaults, which are also the spec's.
const (
	defaultClusterNetwork = "10.128.0.0/14"
	defaultServiceNetwork = "172.30.0.0/16"
	defaultHostPrefix     = 23
)

func sshKeys(text string) (keys []string) {
	for line := range strings.Lines(text) {
		if key := strings.TrimSpace(line); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// likelyVersion is a release that takes the config as it is. The platform may have asked for one.
func (config installConfig) likelyVersion(asked string) string {
	if config.Networking.NetworkType == "OpenShiftSDN" {
		return "4.14"
	}
	return cmp.Or(asked, "4.18")
}

func (config installConfig) describe(s *spec.ClusterSpec) {
	workers := append(config.Compute, machinePool{})[0]
	s.BaseDomain, s.Publish, s.FIPS, s.SSHKeys = config.BaseDomain, config.Publish, config.FIPS, sshKeys(config.SSHKey)
	s.Architecture = draft.Unless(spec.DefaultArchitecture, config.ControlPlane.Architecture)
	s.ControlPlane = spec.InstallPool{Replicas: config.ControlPlane.Replicas}
	s.Workers = spec.InstallPool{Replicas: workers.Replicas}
	config.describeNetwork(&s.Network)
	if proxy := config.Proxy; proxy != nil {
		s.Proxy = &spec.Proxy{HTTPProxy: proxy.HTTPProxy, HTTPSProxy: proxy.HTTPSProxy, NoProxy: strings.Fields(strings.ReplaceAll(proxy.NoProxy, ",", " "))}
	}
	for _, mirror := range append(config.ImageDigestSources, config.ImageContentSources...) {
		s.Mirrors.List = append(s.Mirrors.List, spec.Mirror{Source: mirror.Source, Mirrors: mirror.Mirrors})
	}
}

func (config installConfig) describeNetwork(network *spec.ClusterNetwork) {
	for _, entry := range config.Networking.MachineNetwork {
		network.Machine = append(network.Machine, withoutHostBits(entry.CIDR))
	}
	for _, entry := range config.Networking.ClusterNetwork {
		network.Cluster = append(network.Cluster, entry.CIDR)
		if !strings.Contains(entry.CIDR, ":") {
			network.HostPrefix = cmp.Or(network.HostPrefix, draft.Unless(defaultHostPrefix, entry.HostPrefix))
		}
	}
	if slices.Equal(network.Cluster, []string{defaultClusterNetwork}) {
		network.Cluster = nil
	}
	if !slices.Equal(config.Networking.ServiceNetwork, []string{defaultServiceNetwork}) {
		network.Service = config.Networking.ServiceNetwork
	}
}

// withoutHostBits lets the hosts keep their network, where the field would be refused and left to a patch altogether.
func withoutHostBits(cidr string) string {
	if prefix, err := netip.ParsePrefix(cidr); err == nil && prefix != prefix.Masked() {
		return prefix.Masked().String()
	}
	return cidr
}

// alignInstall takes out of the comparison the values that the installer would assume anyway.
func alignInstall(got, want draft.Fields, platformKey string) {
	delete(want, "kind")
	kube.DropDefaults(kube.InstallConfig, got)
	kube.DropDefaults(kube.InstallConfig, want)
	rendered := append([]draft.Fields{draft.Map(got, "controlPlane")}, draft.Maps(got, "compute")...)
	for i, pool := range append([]draft.Fields{draft.Map(want, "controlPlane")}, draft.Maps(want, "compute")...) {
		draft.DropEmpty(draft.Map(pool, "platform"), platformKey)
		draft.DropEmpty(pool, "platform")
		if i < len(rendered) {
			draft.Fill(pool, draft.Fields{"architecture": rendered[i]["architecture"]})
			if rendered[i]["hyperthreading"] == nil {
				draft.DropDefaults(pool, draft.Fields{"hyperthreading": "Enabled"})
			}
			draft.DropDefaults(pool, draft.Fields{"architecture": nil})
		}
	}
}
