package installer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkSettings checks the fields of install-config that only a patch can get wrong, on any platform.
func (c *checker) checkSettings() {
	for _, required := range []platform.Setting{c.Config.At("metadata", "name"), c.Config.At("baseDomain")} {
		if required.Text() == "" && required.IsPatched() {
			c.Diags.Add(diag.InvalidObject, required, "%s needs %s; keep it", ConfigFile, required.Key())
		}
	}
	if version := c.Config.At("apiVersion"); version.Text() != "v1" {
		c.Diags.Add(diag.InvalidObject, version, "%s needs apiVersion: v1; keep it", ConfigFile)
	}
	if given := c.Config.At("platform"); len(given.Keys()) != 1 {
		c.Diags.Add(diag.InvalidPlatform, given, "%s would have %d platforms; keep one, and set any other to null",
			ConfigFile, len(given.Keys()))
	}
	c.checkNetworkType()
	c.checkOlderNames()
	c.checkPools()
	c.checkPublishing()
	c.checkFeatureGates()
}

func (c *checker) checkNetworkType() {
	networking := c.Config.At("networking")
	if plugin := networking.At("networkType"); slices.Contains([]string{"OpenShiftSDN", "Kuryr"}, plugin.Text()) && !c.Before(15) {
		c.Diags.Add(diag.NetworkType, plugin,
			"the installer refuses %s from 4.15; leave networkType at %s", plugin.Text(), platform.OVN)
	} else if !c.UsesOVN() && strings.EqualFold(plugin.Text(), platform.OVN) {
		c.Diags.Add(diag.DependsOnRelease, plugin,
			"an installer up to 4.19 takes this for another network plugin; write %s", platform.OVN)
	} else if !c.UsesOVN() {
		c.Refuse("with another network plugin", networking.At("ovnKubernetesConfig"))
	}
}

// checkOlderNames finds a field that loses to its successor, which virtwave always writes, and says something else.
func (c *checker) checkOlderNames() {
	networking := c.Config.At("networking")
	for older, newer := range map[string]string{
		"type": "networkType", "machineCIDR": "machineNetwork", "serviceCIDR": "serviceNetwork", "clusterNetworks": "clusterNetwork",
	} {
		lost, kept := networking.At(older), networking.At(newer)
		if lost.Present() && kept.Present() && !strings.Contains(fmt.Sprint(kept.Value()), fmt.Sprint(lost.Value())) {
			c.Diags.Add(diag.UnknownInstallField, lost.KeyLocation(),
				"the installer would ignore %s beside %s, which replaced it; patch that instead", older, newer)
		}
	}
}

func (c *checker) checkPools() {
	compute, names := c.Config.At("compute").Items(), map[string]bool{}
	for _, pool := range compute {
		switch name := pool.At("name"); {
		case name.Text() != spec.Worker && (name.Text() != platform.EdgePool || !c.traits.HasEdgePools):
			c.Diags.Add(diag.InstallerRefuses, name,
				"the installer makes no pool of this name; write name: worker, and add others under pools")
		case names[name.Text()]:
			c.Diags.Add(diag.InstallerRefuses, name, "compute has the pool %s already; patch that one, at /compute/0", name.Text())
		}
		names[pool.At("name").Text()] = true
		c.Refuse("outside the control plane", pool.At("fencing"))
	}
	for _, pool := range append(compute, c.Config.At("controlPlane"), c.Config.At("arbiter")) {
		if replicas := pool.At("replicas"); replicas.Int() < 0 {
			c.Diags.Reject(diag.InstallerRefuses, replicas, "a number of machines cannot be negative; correct it")
		}
		for _, key := range pool.At("platform").Keys() {
			if !c.Config.At("platform", key).Present() {
				c.Refuse("on another platform", pool.At("platform", key))
			}
		}
		c.CheckPreview(pool.At("diskSetup"), 21)
	}
}

func (c *checker) checkPublishing() {
	if publish := c.Config.At("publish"); publish.Text() == "Mixed" && !c.Config.At("platform", "azure").Present() {
		c.Diags.Add(diag.InstallerRefuses, publish, "only a cluster on Azure can be Mixed; write External or Internal")
	} else if publish.Text() != "Mixed" {
		c.Refuse("outside Azure", c.Config.At("operatorPublishingStrategy"))
	}
}

func (c *checker) checkFeatureGates() {
	set, gates := c.Config.At("featureSet"), c.Config.At("featureGates")
	usual := []string{"TechPreviewNoUpgrade", "DevPreviewNoUpgrade", "CustomNoUpgrade"}
	switch {
	case set.IsMisread():
	case !slices.Contains(append(usual, "", "OKD", "LatencySensitive"), set.Text()):
		c.Diags.Add(diag.InstallerRefuses, set, "there is no such feature set; %s", diag.Instead(set.Text(), usual))
	case set.Text() == "OKD" && c.Distribution != spec.OKD:
		c.Diags.Add(diag.InstallerRefuses, set, "only OKD's installer has this feature set; remove it")
	case set.Text() == "LatencySensitive" && !c.Before(15):
		c.Diags.Add(diag.InstallerRefuses, set, "the installer of %s no longer has this feature set; remove it", c.Release)
	case len(gates.Items()) > 0 && set.Text() != "CustomNoUpgrade":
		c.Diags.Add(diag.InstallerRefuses, set.Or(gates.Or(nil)),
			"featureGates go with one feature set only; write featureSet: CustomNoUpgrade")
	}
	for _, gate := range gates.Items() {
		_, state, _ := strings.Cut(gate.Text(), "=")
		if _, err := strconv.ParseBool(state); err != nil {
			c.Diags.Add(diag.InstallerRefuses, gate, "this does not turn a gate on or off; write Name=true or Name=false")
		}
	}
}
