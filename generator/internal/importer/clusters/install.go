package clusters

import (
	"cmp"
	"fmt"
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
	Platform struct {
		AWS *struct {
			Region   string
			Subnets  []string
			VPC      struct{ Subnets []struct{ ID string } }
			UserTags map[string]string
		}
		Baremetal *struct{ APIVIPs, IngressVIPs []string }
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
	Platform     struct {
		AWS struct {
			Type                              string
			Zones, AdditionalSecurityGroupIDs []string
		}
	}
}

type networkEntry struct {
	CIDR       string
	HostPrefix int
}

// completeInstall writes out what the installer would assume or convert, so that the same meaning compares equal.
func completeInstall(config draft.Fields) {
	kube.DropEmpty(config)
	fill(config, draft.Fields{"controlPlane": draft.Fields{}, "compute": []any{draft.Fields{}}, "networking": draft.Fields{}})
	fill(draft.Map(config, "controlPlane"), draft.Fields{"name": spec.Master, "replicas": int64(3)})
	for _, pool := range draft.Maps(config, "compute") {
		fill(pool, draft.Fields{"name": spec.Worker, "replicas": int64(3)})
	}
	convertDeprecated(config)
	fill(draft.Map(config, "networking"), draft.Fields{
		"networkType": "OVNKubernetes", "machineNetwork": []any{draft.Fields{"cidr": defaultMachineNetwork}}, "serviceNetwork": []any{defaultServiceNetwork},
		"clusterNetwork": []any{draft.Fields{"cidr": defaultClusterNetwork, "hostPrefix": int64(defaultHostPrefix)}},
	})
	// The installer reads a number as text where it expects text, and its manual's sample has one here.
	tags := draft.Map(config, "platform", "aws", "userTags")
	for key, value := range tags {
		tags[key] = fmt.Sprint(value)
	}
	if keys, ok := config["sshKey"].(string); ok {
		config["sshKey"] = strings.Join(sshKeys(keys), "\n")
	}
}

// The installer's defaults, which are also the spec's.
const (
	defaultMachineNetwork = "10.0.0.0/16"
	defaultClusterNetwork = "10.128.0.0/14"
	defaultServiceNetwork = "172.30.0.0/16"
	defaultHostPrefix     = 23
)

func fill(fields, defaults draft.Fields) {
	for key, value := range defaults {
		if fields != nil && fields[key] == nil {
			fields[key] = value
		}
	}
}

func sshKeys(text string) (keys []string) {
	for line := range strings.Lines(text) {
		if key := strings.TrimSpace(line); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// likelyVersion is a release that takes the config as it is.
func (config installConfig) likelyVersion() string {
	switch aws := config.Platform.AWS; {
	case config.Networking.NetworkType == "OpenShiftSDN":
		return "4.14"
	case aws != nil && len(aws.VPC.Subnets) > 0:
		return "4.19"
	}
	return "4.18"
}

func (config installConfig) describe(s *spec.ClusterSpec) {
	workers := append(config.Compute, machinePool{})[0]
	s.BaseDomain, s.Publish, s.FIPS, s.SSHKeys = config.BaseDomain, config.Publish, config.FIPS, sshKeys(config.SSHKey)
	s.Architecture = draft.Unless("amd64", config.ControlPlane.Architecture)
	s.ControlPlane = spec.InstallPool{Replicas: config.ControlPlane.Replicas, InstanceType: config.ControlPlane.Platform.AWS.Type}
	s.Workers = spec.InstallPool{Replicas: workers.Replicas, InstanceType: workers.Platform.AWS.Type}
	config.describeNetwork(&s.Network)
	if proxy := config.Proxy; proxy != nil {
		s.Proxy = &spec.Proxy{HTTPProxy: proxy.HTTPProxy, HTTPSProxy: proxy.HTTPSProxy, NoProxy: strings.Fields(strings.ReplaceAll(proxy.NoProxy, ",", " "))}
	}
	for _, mirror := range append(config.ImageDigestSources, config.ImageContentSources...) {
		s.Mirrors.List = append(s.Mirrors.List, spec.Mirror{Source: mirror.Source, Mirrors: mirror.Mirrors})
	}
	if vips := config.Platform.Baremetal; vips != nil {
		s.Platform.Baremetal = &spec.Baremetal{APIVIPs: vips.APIVIPs, IngressVIPs: vips.IngressVIPs}
	} else if aws := config.Platform.AWS; aws != nil {
		s.Platform.AWS = &spec.AWS{Region: aws.Region, Tags: aws.UserTags}
		// The spec has one list for both, so where they differ, patches say each.
		masters := config.ControlPlane.Platform.AWS
		if slices.Equal(masters.Zones, workers.Platform.AWS.Zones) {
			s.Platform.AWS.Zones = masters.Zones
		}
		if slices.Equal(masters.AdditionalSecurityGroupIDs, workers.Platform.AWS.AdditionalSecurityGroupIDs) {
			s.Platform.AWS.SecurityGroups = masters.AdditionalSecurityGroupIDs
		}
	}
}

func (config installConfig) describeNetwork(network *spec.ClusterNetwork) {
	for _, entry := range config.Networking.MachineNetwork {
		network.Machine = append(network.Machine, entry.CIDR)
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

func (config installConfig) subnets() (ids []any) {
	if aws := config.Platform.AWS; aws != nil {
		for _, id := range aws.Subnets {
			ids = append(ids, id)
		}
		for _, subnet := range aws.VPC.Subnets {
			ids = append(ids, subnet.ID)
		}
	}
	return ids
}

// alignInstall takes out of the comparison the values that the installer would assume anyway.
func alignInstall(got, want draft.Fields) {
	delete(want, "kind")
	kube.DropDefaults(kube.InstallConfig, got)
	kube.DropDefaults(kube.InstallConfig, want)
	rendered := append([]draft.Fields{draft.Map(got, "controlPlane")}, draft.Maps(got, "compute")...)
	for i, pool := range append([]draft.Fields{draft.Map(want, "controlPlane")}, draft.Maps(want, "compute")...) {
		dropEmpty(draft.Map(pool, "platform"), "aws", "baremetal")
		dropEmpty(pool, "platform")
		if i < len(rendered) {
			fill(pool, draft.Fields{"architecture": rendered[i]["architecture"]})
			if rendered[i]["hyperthreading"] == nil {
				draft.DropDefaults(pool, draft.Fields{"hyperthreading": "Enabled"})
			}
			draft.DropDefaults(pool, draft.Fields{"architecture": nil})
		}
	}
}

func dropEmpty(fields draft.Fields, keys ...string) {
	for _, key := range keys {
		if mapping := draft.Map(fields, key); mapping != nil && len(mapping) == 0 {
			delete(fields, key)
		}
	}
}
