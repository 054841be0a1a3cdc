// Package installer checks and builds what a cluster is installed from: the configs that openshift-install reads,
// and the Terraform, DNS records and instructions around them.
package installer

import (
	"maps"
	"slices"
	"strings"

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
		Platform                    platform      `json:"platform"`
		Publish                     string        `json:"publish,omitempty"`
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
		Name         string       `json:"name"`
		Architecture string       `json:"architecture"`
		Replicas     int          `json:"replicas"`
		Platform     poolPlatform `json:"platform,omitzero"`
	}
	poolPlatform struct {
		AWS awsPool `json:"aws,omitzero"`
	}
	awsPool struct {
		Type                       string   `json:"type,omitempty"`
		Zones                      []string `json:"zones,omitempty"`
		AdditionalSecurityGroupIDs []string `json:"additionalSecurityGroupIDs,omitempty"`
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
	platform struct {
		AWS       *awsPlatform       `json:"aws,omitempty"`
		Baremetal *baremetalPlatform `json:"baremetal,omitempty"`
		None      *struct{}          `json:"none,omitempty"`
	}
	awsPlatform struct {
		Region   string            `json:"region"`
		Subnets  []string          `json:"subnets,omitempty"`
		VPC      awsVPC            `json:"vpc,omitzero"`
		UserTags map[string]string `json:"userTags,omitempty"`
	}
	awsVPC struct {
		Subnets []awsSubnet `json:"subnets,omitempty"`
	}
	awsSubnet struct {
		ID string `json:"id"`
	}
	baremetalPlatform struct {
		APIVIPs     []string `json:"apiVIPs"`
		IngressVIPs []string `json:"ingressVIPs"`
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

func newInstallConfig(c *spec.Cluster) *installConfig {
	s := &c.Spec
	config := &installConfig{
		APIVersion:   "v1",
		Metadata:     metadata{c.Metadata.Name},
		BaseDomain:   s.BaseDomain,
		ControlPlane: newMachinePool(spec.Master, s.ControlPlane, s.Platform.AWS),
		Compute:      []machinePool{newMachinePool(spec.Worker, s.Workers, s.Platform.AWS)},
		Networking:   newNetworking(s.Network),
		Platform:     newPlatform(s),
		Publish:      s.Publish,
		FIPS:         s.FIPS,
	}
	for _, key := range s.SSHKeys {
		config.SSHKey = strings.TrimSpace(config.SSHKey + "\n" + strings.TrimSpace(key))
	}
	if p := s.Proxy; p != nil {
		config.Proxy = &proxy{p.HTTPProxy, p.HTTPSProxy, strings.Join(splitAtCommas(strings.Join(p.NoProxy, ",")), ",")}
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

func splitAtCommas(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func newMachinePool(name string, pool spec.InstallPool, aws *spec.AWS) machinePool {
	built := machinePool{Name: name, Architecture: pool.Architecture, Replicas: *pool.Replicas}
	if aws != nil {
		built.Platform.AWS = awsPool{Type: pool.InstanceType, Zones: aws.Zones}
		// A group belongs to a VPC, so in one that the installer has yet to make, the groups can only be for the pools.
		if len(subnetIDs(aws)) > 0 {
			built.Platform.AWS.AdditionalSecurityGroupIDs = aws.SecurityGroups
		}
	}
	return built
}

func newNetworking(network spec.ClusterNetwork) networking {
	built := networking{NetworkType: "OVNKubernetes", ServiceNetwork: network.Service}
	for _, cidr := range network.Machine {
		built.MachineNetwork = append(built.MachineNetwork, networkEntry{CIDR: cidr})
	}
	for _, cidr := range network.Cluster {
		entry := networkEntry{CIDR: cidr, HostPrefix: network.HostPrefix}
		if isIPv6(cidr) {
			entry.HostPrefix = ipv6HostPrefix
		}
		built.ClusterNetwork = append(built.ClusterNetwork, entry)
	}
	return built
}

func newPlatform(s *spec.ClusterSpec) platform {
	if aws := s.Platform.AWS; aws != nil {
		built := &awsPlatform{Region: aws.Region, UserTags: aws.Tags}
		for _, id := range subnetIDs(aws) {
			if s.Release.AtLeast(4, 19) {
				built.VPC.Subnets = append(built.VPC.Subnets, awsSubnet{id})
			} else {
				built.Subnets = append(built.Subnets, id)
			}
		}
		return platform{AWS: built}
	}
	if front := frontOf(s); front.hasVIPs {
		return platform{Baremetal: &baremetalPlatform{primaryFirst(front.apiVIPs, s.Network), primaryFirst(front.ingressVIPs, s.Network)}}
	}
	return platform{None: &struct{}{}}
}

func subnetIDs(aws *spec.AWS) []string {
	ids := slices.Clone(aws.Subnets.List)
	for _, zone := range slices.Sorted(maps.Keys(aws.Subnets.ByZone)) {
		ids = append(ids, aws.Subnets.ByZone[zone]...)
	}
	return ids
}

// primaryFirst orders a pair of VIPs as the machine networks are, which the installer demands.
func primaryFirst(vips []string, network spec.ClusterNetwork) []string {
	if len(vips) == 2 && isIPv6(vips[0]) != isIPv6(network.Machine[0]) {
		return []string{vips[1], vips[0]}
	}
	return vips
}
