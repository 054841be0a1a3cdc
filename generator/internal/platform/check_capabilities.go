package platform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

const olm = string(configv1.ClusterVersionCapabilityOperatorLifecycleManager)

// CheckCapabilities checks a patched choice of the cluster's optional parts. needed are those that the platform
// cannot do without. One that the release does not have yet is not optional there, so it is not asked for.
func (c *Checker) CheckCapabilities(needed ...string) {
	chosen := c.Config.At("capabilities")
	if !chosen.Present() || chosen.IsMisread() {
		return
	}
	enabled, isSound := c.enabledCapabilities(chosen)
	if !isSound {
		return
	}
	needed = append(needed, "Ingress")
	if slices.Contains(enabled, "marketplace") {
		needed = append(needed, olm)
	}
	known := c.knownCapabilities()
	missing := slices.DeleteFunc(needed, func(name string) bool { return slices.Contains(enabled, name) || !slices.Contains(known, name) })
	if len(missing) > 0 {
		c.Diags.Add(diag.InstallerRefuses, chosen, "this leaves out a capability that the installer requires here; "+
			"add %s to additionalEnabledCapabilities", strings.Join(missing, ", "))
	} else if c.needsOLM() && slices.Contains(known, olm) && !slices.Contains(enabled, olm) {
		c.Diags.Add(diag.OperatorFails, chosen, "without OLM nothing installs the spec's operators; "+
			"add %s to additionalEnabledCapabilities, and marketplace for Red Hat's catalogs", olm)
	}
}

// needsOLM counts OpenShift GitOps, which a cluster that delivers its own tree runs.
func (c *Checker) needsOLM() bool {
	return len(c.Operators) > 0 || c.GitOps != nil && c.GitOps.Server == kube.InCluster
}

func (c *Checker) enabledCapabilities(chosen Setting) (enabled []string, isSound bool) {
	baseline, found := chosen.At("baselineCapabilitySet"), c.Diags.Len()
	var minor int
	_, _ = fmt.Sscanf(baseline.Text(), "v4.%d", &minor) // None and vCurrent are in every release.
	switch {
	case baseline.Text() == "":
		c.Diags.Add(diag.InstallerRefuses, baseline.Or(chosen.Or(nil)),
			"the installer assumes no baseline; add baselineCapabilitySet: vCurrent, or None")
		return nil, false
	case c.Before(minor):
		c.Diags.Add(diag.InstallerRefuses, baseline, "the installer of %s does not know this set; write vCurrent", c.Release)
	case configv1.ClusterVersionCapabilitySets[configv1.ClusterVersionCapabilitySet(baseline.Text())] != nil:
	case minor > 11 && baseline.Text() == fmt.Sprintf("v4.%d", minor):
		c.Diags.Add(diag.DependsOnRelease, baseline,
			"only a release that adds a capability has a set of its own, and virtwave knows none of this name; write vCurrent")
		return nil, false
	default:
		c.Diags.Add(diag.InstallerRefuses, baseline, "there is no such set; write %s",
			cmp.Or(diag.Nearest(baseline.Text(), []string{"None"}), "vCurrent"))
		return nil, false
	}
	additional, known := chosen.At("additionalEnabledCapabilities"), c.knownCapabilities()
	for _, item := range additional.Items() {
		if !slices.Contains(known, item.Text()) {
			c.Diags.Add(diag.InstallerRefuses, item, "the installer of %s has no such capability; remove it", c.Release)
			return nil, false
		}
	}
	return append(capabilitySet(baseline.Text()), additional.Texts()...), c.Diags.Len() == found
}

// knownCapabilities relies on each release that added a capability having a set of its own.
func (c *Checker) knownCapabilities() []string {
	if set := capabilitySet("v" + c.Release.String()); set != nil {
		return set
	}
	return capabilitySet("vCurrent")
}

func capabilitySet(name string) (names []string) {
	for _, capability := range configv1.ClusterVersionCapabilitySets[configv1.ClusterVersionCapabilitySet(name)] {
		names = append(names, string(capability))
	}
	return names
}
