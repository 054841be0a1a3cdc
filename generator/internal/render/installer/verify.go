package installer

import (
	"maps"
	"slices"
	"strings"

	operatorv1 "github.com/openshift/api/operator/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/verify"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Verify checks the documents that patches changed.
func Verify(c *spec.Cluster, documents []*bundle.Document) {
	for _, document := range documents {
		if document.PatchedBy == nil {
			continue
		}
		p := patched{c, document}
		if mentionsPullSecret(document.Value) {
			p.report(diag.InvalidPullSecret, "would hold a pull secret, and is bound for git; remove it, and give it to `virtwave installer` with --pull-secret")
		}
		switch document.Kind {
		case kindInstallConfig:
			p.verifyInstallConfig()
		case kindAgentConfig:
			p.verifyAgentConfig()
		case kindNetwork:
			p.verifyOverlay()
		}
	}
}

// MissedPatches returns the patches that are meant for an install config and reach none.
func MissedPatches(b *bundle.Bundle) []*bundle.Patch {
	return slices.DeleteFunc(slices.Clone(b.Patches), func(patch *bundle.Patch) bool {
		reaches := func(document *bundle.Document) bool { return patch.Matches(document.Kind, b.Name) }
		isMeant := slices.ContainsFunc([]string{kindInstallConfig, kindAgentConfig}, func(kind string) bool {
			return strings.EqualFold(strings.ReplaceAll(patch.Kind, "-", ""), kind)
		})
		return !isMeant || slices.ContainsFunc(b.Documents, reaches)
	})
}

type patched struct {
	cluster *spec.Cluster
	*bundle.Document
}

func (p patched) report(rule *diag.Rule, format string, args ...any) {
	p.cluster.Diags.Add(rule, p.PatchedBy, p.File+" "+format, args...)
}

func (p patched) decode(target any, isPartial bool) bool {
	return verify.Decode(p.Value, target, isPartial, p.File, p.PatchedBy, p.cluster.Diags)
}

func mentionsPullSecret(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, mentionsPullSecret)
	case map[string]any:
		for key, entry := range value {
			if strings.EqualFold(key, "pullSecret") || mentionsPullSecret(entry) {
				return true
			}
		}
	}
	return false
}

func (p patched) verifyInstallConfig() {
	var config installConfig
	if !p.decode(&config, true) {
		return
	}
	p.reportUnknownKeys("", p.Value)
	platforms, _ := p.Value.(map[string]any)["platform"].(map[string]any)
	if config.APIVersion != "v1" || config.Metadata.Name == "" || config.BaseDomain == "" {
		p.report(diag.InvalidObject, "needs apiVersion: v1, metadata.name and baseDomain; keep all three")
		return
	}
	if len(platforms) != 1 {
		p.report(diag.InvalidPlatform, "would have %d platforms; keep one, and set any other to null", len(platforms))
	}
	if config.Networking.NetworkType == "OpenShiftSDN" && p.cluster.Spec.Release.AtLeast(4, 15) {
		p.report(diag.NetworkType, "would ask for OpenShiftSDN, which the installer refuses from 4.15; leave networkType at OVNKubernetes")
	}
	built := newInstallConfig(p.cluster)
	keepsVIPs := slices.Equal(config.Platform.vips(), built.Platform.vips())
	if p.cluster.Spec.Platform.UsesAgent() && (config.Metadata != built.Metadata || config.BaseDomain != built.BaseDomain || !keepsVIPs) {
		p.report(diag.PatchBypassesSpec, "would have another name, domain or VIP than the DNS files; change that in the spec itself")
	}
}

func (p platform) vips() []string {
	if p.Baremetal == nil {
		return nil
	}
	return slices.Concat(p.Baremetal.APIVIPs, p.Baremetal.IngressVIPs)
}

const poolKeys = "architecture diskSetup fencing hyperthreading name platform replicas"

// knownKeys are the installer's fields in the mappings that most patches touch, by path.
var knownKeys = map[string]string{
	"": "additionalTrustBundle additionalTrustBundlePolicy apiVersion arbiter baseDomain bootstrapInPlace capabilities compute controlPlane " +
		"cpuPartitioningMode credentialsMode featureGates featureSet fips imageContentSources imageDigestSources kind metadata networking " +
		"operatorPublishingStrategy platform proxy publish pullSecret sshKey",
	"arbiter.": poolKeys, "compute.": poolKeys, "controlPlane.": poolKeys,
	"capabilities.": "additionalEnabledCapabilities baselineCapabilitySet",
	"networking.":   "clusterNetwork clusterNetworkMTU clusterNetworks machineCIDR machineNetwork networkType ovnKubernetesConfig serviceCIDR serviceNetwork type",
	"platform.":     "aws azure baremetal external gcp ibmcloud none nutanix openstack ovirt powervs vsphere",
	"proxy.":        "httpProxy httpsProxy noProxy",
}

func (p patched) reportUnknownKeys(path string, value any) {
	known := strings.Fields(knownKeys[path])
	if len(known) == 0 {
		return
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			p.reportUnknownKeys(path, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if !slices.Contains(known, key) {
				p.report(diag.UnknownInstallField, "would have the field %q, which the installer ignores; %s", path+key, diag.Instead(key, known))
			}
			p.reportUnknownKeys(path+key+".", value[key])
		}
	}
}

func (p patched) verifyAgentConfig() {
	var config agentConfig
	if !p.decode(&config, false) {
		return
	}
	built := newAgentConfig(p.cluster)
	keepsHosts := slices.EqualFunc(config.Hosts, built.Hosts, func(a, b agentHost) bool {
		return a.Hostname == b.Hostname && slices.Equal(a.Interfaces, b.Interfaces)
	})
	if config.RendezvousIP != built.RendezvousIP || len(built.Hosts) > 0 && !keepsHosts {
		p.report(diag.PatchBypassesSpec, "would have another rendezvous IP, host name or MAC than the DNS and Terraform files; change that in the spec itself")
	}
}

func (p patched) verifyOverlay() {
	var network operatorv1.Network
	if !p.decode(&network, false) {
		return
	}
	const defaultPort = 4789
	if ovn := network.Spec.DefaultNetwork.OVNKubernetesConfig; ovn != nil && ovn.HybridOverlayConfig != nil {
		if port := ovn.HybridOverlayConfig.HybridOverlayVXLANPort; port != nil && *port != defaultPort {
			p.report(diag.InvalidObject, "would have the VXLAN port %d, and only vSphere allows one other than %d; remove it", *port, defaultPort)
		}
	}
}
