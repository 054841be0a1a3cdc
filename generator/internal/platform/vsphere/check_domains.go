package vsphere

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
)

// places are the fields that say where machines are made, by their names in the spec, in a topology and in the flat form.
var places = []struct {
	inSpec, inTopology, inFlat string
	isRequired                 bool
}{
	{"datacenter", "datacenter", "datacenter", true},
	{"cluster", "computeCluster", "cluster", true},
	{"datastore", "datastore", "defaultDatastore", true},
	{"network", "networks", "network", true},
	{"folder", "folder", "folder", false},
	{"resourcePool", "resourcePool", "resourcePool", false},
}

func isMissing(field platform.Setting) bool { return !field.Present() && !field.IsMisread() }

func (c installChecker) checkVCenters() {
	vcenters := c.section.At("vcenters")
	if len(vcenters.Items()) > 1 && c.shared.Before(17) {
		c.Diags.Add(diag.InstallerRefuses, vcenters.Or(c.vsphere.At("failureDomains")),
			"an installer before 4.17 takes one vCenter; keep one, or write a later version")
	}
	for _, vcenter := range vcenters.Items() {
		for _, field := range []platform.Setting{vcenter.At("user"), vcenter.At("password")} {
			if isMissing(field) {
				c.Diags.Add(diag.InstallerRefuses, field, "the installer logs in to each vCenter; keep its %s", field.Key())
			}
		}
	}
}

func (c installChecker) checkDomains() {
	domains := c.section.At("failureDomains")
	for _, place := range places {
		if field := c.section.At(place.inFlat); place.isRequired && isMissing(domains) && isMissing(field) {
			c.need(field.Or(c.vsphere.At(place.inSpec)), place.inSpec)
		}
	}
	for _, setting := range domains.Items() {
		domain := c.domain(setting.At("name").Text())
		c.checkTopology(setting.At("topology"), domain)
		if server := setting.At("server"); server.Text() != "" && !slices.Contains(c.section.At("vcenters").Texts("server"), server.Text()) {
			c.Diags.Add(diag.InstallerRefuses, server, "this failure domain's server is not among vcenters; add it there, or correct it")
		}
	}
	if len(domains.Items()) > 1 {
		c.checkTags(domains.Items(), "region", "datacenter")
		c.checkTags(domains.Items(), "zone", "computeCluster")
	}
}

func (c installChecker) checkTopology(topology platform.Setting, domain Domain) {
	patched, asWritten := domain, domain.paths()
	patched.Datacenter, patched.Cluster = topology.At("datacenter").Text(), topology.At("computeCluster").Text()
	poolsDiffer := len(c.Spec.AllPools) > 0 && !c.shared.PatchesMachineSets()
	for _, place := range places {
		field := topology.At(place.inTopology)
		if place.isRequired && isMissing(field) {
			c.need(field.Or(c.at(domain, place.inSpec)), place.inSpec)
		}
		// The installer completes a name that is no path.
		if !field.IsPatched() || !strings.HasPrefix(field.Text(), "/") || path.Clean(field.Text()) == path.Clean(asWritten[place.inSpec]) {
			continue
		}
		if problem := patched.pathProblem(place.inSpec, field.Text()); problem != "" {
			c.Diags.Add(diag.InstallerRefuses, field, "%s", problem)
		} else if poolsDiffer {
			c.Diags.Add(diag.PatchBypassesSpec, field, "the pools' MachineSets do not follow this; set %s under platform.%s instead", place.inSpec, key)
		}
	}
	if networks := topology.At("networks"); len(networks.Items()) > 1 && c.shared.Before(20) {
		c.Diags.Add(diag.DependsOnRelease, networks.Or(c.at(domain, "network")),
			"up to 4.19 the installer may take several networks only with a feature gate; keep one, or write a later version")
	}
}

// checkTags takes the region or the zone, and the field of the topology that has the thing which is tagged with it.
func (c installChecker) checkTags(domains []platform.Setting, tag, tagged string) {
	tags := map[[2]string]string{}
	for _, domain := range domains {
		name, thing := domain.At(tag).Text(), domain.At("topology", tagged).Text()
		at := domain.At(tag).Or(c.vsphere.At("failureDomains", domain.At("name").Text(), tag))
		place := [2]string{domain.At("server").Text(), thing}
		switch other, isTagged := tags[place]; {
		case thing == "":
		case len(validation.IsValidLabelValue(name)) > 0:
			c.Diags.Add(diag.UnusableZoneTag, at, "%q cannot be the value of a node's label; write a %s of letters, digits and dashes", name, tag)
		// Zones may be groups of hosts instead.
		case isTagged && other != name && !domain.At(tag+"Type").Present():
			c.Diags.Add(diag.UnusableZoneTag, at, "%s is in the %s %s already, and its nodes can be in only one; write %s: %s", thing, tag, other, tag, other)
		default:
			tags[place] = name
		}
	}
}
