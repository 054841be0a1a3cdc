package installer

import (
	"cmp"
	"slices"
	"strings"

	operatorv1 "github.com/openshift/api/operator/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/verify"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// MissedPatches returns the patches that are meant for an install config and reach none.
func MissedPatches(b *bundle.Bundle) []*bundle.Patch {
	return slices.DeleteFunc(slices.Clone(b.Patches), func(patch *bundle.Patch) bool {
		reaches := func(document *bundle.Document) bool { return patch.Matches(document.Kind, b.Name) }
		isMeant := slices.ContainsFunc([]string{kindInstallConfig, kindAgentConfig, kindNodesConfig}, func(kind string) bool {
			return strings.EqualFold(strings.ReplaceAll(patch.Kind, "-", ""), kind)
		})
		return !isMeant || slices.ContainsFunc(b.Documents, reaches)
	})
}

// patched is a config that a patch changed. It implements platform.Patched.
type patched struct {
	cluster *spec.Cluster
	*bundle.Document
	// read is its value as the installer understands it.
	read any
	// verify is nil if there is nothing more to check.
	verify func(platform.Patched)
}

func (p patched) check() {
	if mentionsPullSecret(p.Value) {
		p.Report(diag.InvalidPullSecret,
			"would hold a pull secret, and is bound for git; remove it, and give it to `virtwave installer` with --pull-secret")
	}
	if p.verify != nil {
		p.verify(p)
	}
}

func (p patched) Report(rule *diag.Rule, format string, args ...any) {
	p.cluster.Diags.Add(rule, p.PatchedBy, p.File+" "+format, args...)
}

func (p patched) Decode(target any, isPartial bool) bool {
	return verify.Decode(p.read, target, isPartial, p.File, p.PatchedBy, p.cluster.Diags)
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

func (c *checker) verifyOverlay(p platform.Patched) {
	var network operatorv1.Network
	if !p.Decode(&network, false) {
		return
	}
	const defaultPort = 4789
	if ovn := network.Spec.DefaultNetwork.OVNKubernetesConfig; ovn != nil && ovn.HybridOverlayConfig != nil {
		switch port := cmp.Or(kube.ValueOf(ovn.HybridOverlayConfig.HybridOverlayVXLANPort), defaultPort); {
		case port != defaultPort && c.traits.VXLANPort == 0:
			p.Report(diag.InvalidObject, "would have the VXLAN port %d, and only vSphere allows one other than %d; remove it", port, defaultPort)
		case port == defaultPort && c.traits.VXLANPort != 0:
			p.Report(diag.WindowsPool, "would have the VXLAN port %d, on which %s drops the packets between hosts; keep %d",
				port, c.traits.Name, c.traits.VXLANPort)
		}
	}
}
