package installer

import (
	"maps"
	"slices"
	"strings"

	operatorv1 "github.com/openshift/api/operator/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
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
			p.Report(diag.InvalidPullSecret, "would hold a pull secret, and is bound for git; remove it, and give it to `virtwave installer` with --pull-secret")
		}
		switch document.Kind {
		case kindInstallConfig:
			p.verifyInstallConfig(platforms.Of(c).Install())
		case kindNetwork:
			p.verifyOverlay()
		default:
			for _, own := range platforms.Of(c).Install().Documents {
				if own.Kind == document.Kind {
					own.Verify(p)
				}
			}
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

// patched implements platform.Patched.
type patched struct {
	cluster *spec.Cluster
	*bundle.Document
}

func (p patched) Report(rule *diag.Rule, format string, args ...any) {
	p.cluster.Diags.Add(rule, p.PatchedBy, p.File+" "+format, args...)
}

func (p patched) Decode(target any, isPartial bool) bool {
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

func (p patched) verifyInstallConfig(install platform.Install) {
	var config installConfig[struct{}]
	if !p.Decode(&config, true) || !p.Decode(install.Shape, true) {
		return
	}
	p.reportUnknownKeys("", p.Value)
	given, _ := p.Value.(map[string]any)["platform"].(map[string]any)
	if config.APIVersion != "v1" || config.Metadata.Name == "" || config.BaseDomain == "" {
		p.Report(diag.InvalidObject, "needs apiVersion: v1, metadata.name and baseDomain; keep all three")
		return
	}
	if len(given) != 1 {
		p.Report(diag.InvalidPlatform, "would have %d platforms; keep one, and set any other to null", len(given))
	}
	if config.Networking.NetworkType == "OpenShiftSDN" && p.cluster.Spec.Release.AtLeast(4, 15) {
		p.Report(diag.NetworkType, "would ask for OpenShiftSDN, which the installer refuses from 4.15; leave networkType at OVNKubernetes")
	}
	if install.Verify != nil {
		install.Verify(p)
	}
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
				p.Report(diag.UnknownInstallField, "would have the field %q, which the installer ignores; %s", path+key, diag.Instead(key, known))
			}
			p.reportUnknownKeys(path+key+".", value[key])
		}
	}
}

func (p patched) verifyOverlay() {
	var network operatorv1.Network
	if !p.Decode(&network, false) {
		return
	}
	const defaultPort = 4789
	if ovn := network.Spec.DefaultNetwork.OVNKubernetesConfig; ovn != nil && ovn.HybridOverlayConfig != nil {
		if port := ovn.HybridOverlayConfig.HybridOverlayVXLANPort; port != nil && *port != defaultPort {
			p.Report(diag.InvalidObject, "would have the VXLAN port %d, and only vSphere allows one other than %d; remove it", *port, defaultPort)
		}
	}
}
