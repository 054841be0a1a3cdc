package vsphere

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c vcenter) Check() {
	for _, domain := range Domains(c.vsphere) {
		if at := c.at(domain, "server"); at.Present() && !platform.IsHostOrAddress(domain.Server) {
			// It is not quoted, as a URL may hold a password.
			c.Diags.Add(diag.InvalidValue, at, "this is not a host name or an address; write one such as vc.example.com, without scheme or port")
		}
		if domain.Name != SoleName && len(validation.IsDNS1035Label(domain.Key)) > 0 {
			c.Diags.Add(diag.InvalidName, c.vsphere.At("failureDomains", domain.Key).KeyLocation(),
				"%q cannot name a zone; use lower-case letters, digits and dashes, starting with a letter", domain.Key)
		}
		if len(domain.Network) > maxNetworks || slices.Contains(domain.Network, "") {
			c.Diags.Add(diag.InvalidValue, c.at(domain, "network"), "a machine has up to %d NICs; name a port group for each", maxNetworks)
		}
		for field, whole := range domain.paths() {
			if problem := domain.pathProblem(field, whole); problem != "" {
				c.Diags.Add(diag.InvalidValue, c.at(domain, field), "%s", problem)
			}
		}
	}
}

// at finds where a domain's field is written, or where to add it.
func (c vcenter) at(domain Domain, field string) *document.Node {
	if own := c.vsphere.At("failureDomains", domain.Key, field); own.Present() {
		return own
	}
	return c.vsphere.At(field)
}

// need reports a field that a domain lacks.
func (c vcenter) need(at *document.Node, field string) {
	what := map[string]string{
		"datacenter": "datacenter", "cluster": "compute cluster", "datastore": "datastore", "network": "port group",
	}[field]
	c.Diags.Add(diag.IncompleteVSphere, at, "machines are made only in a %s that is named; add %s", what, field)
}

func (c vcenter) CheckOperator(operator string, settings *spec.Operator) {
	if operator == spec.OperatorVirtualization {
		c.Diags.Add(diag.UnsupportedVirtualization, settings, "Red Hat does not support OpenShift Virtualization on vSphere; "+
			"for a lab, expose hardware virtualization to the nodes, and add %s to silence", diag.UnsupportedVirtualization.ID)
	}
}

// What vSphere gives a VM at most, and what the Machine API warns below.
const (
	maxDiskGiB            = 62 << 10
	MinCPUs, MinMemoryMiB = 2, 2048
	maxCPUs, maxMemoryMiB = 960, 24 << 20
)

func (c machineSets) Check() {
	for _, pool := range c.Spec.AllPools {
		c.checkSize(pool)
		c.pools().CheckDiskSize(pool, maxDiskGiB)
		c.pools().CheckZones(pool.At("zones"), c.checkZone)
		for _, share := range pool.Shares {
			c.checkPlace(pool, c.domain(share.Zone))
		}
	}
}

func (c vcenter) checkZone(at diag.Locator, zone string) bool {
	known := slices.Sorted(maps.Keys(c.vsphere.FailureDomains))
	switch {
	case slices.Contains(known, zone):
		return true
	case len(known) == 0:
		c.Diags.Add(diag.InvalidZone, at, "on vSphere a zone is a failure domain; add %q under platform.vsphere.failureDomains, or remove zones", zone)
	default:
		c.Diags.Add(diag.InvalidZone, at, "%q is not among the failure domains; %s", zone, diag.Instead(zone, known))
	}
	return false
}

func (c vcenter) checkSize(pool *spec.Pool) {
	switch at := pool.At("cpu"); {
	case !at.Present():
		c.Diags.Add(diag.MissingField, at, "a pool on vSphere needs cpu; write a number such as 4")
	case pool.CPU < MinCPUs || pool.CPU > maxCPUs:
		c.Diags.Add(diag.InvalidPool, at, "a node cannot have %d vCPUs; write %d to %d", pool.CPU, MinCPUs, maxCPUs)
	case socketProblem(pool.CPU, pool.CoresPerSocket) != "":
		c.Diags.Add(diag.InvalidPool, pool.At("coresPerSocket"), "%s", socketProblem(pool.CPU, pool.CoresPerSocket))
	}
	switch at, size := pool.At("memory"), mebibytes(pool.Memory); {
	case !at.Present():
		c.Diags.Add(diag.MissingField, at, "a pool on vSphere needs memory; write a size such as 16Gi")
	case size < MinMemoryMiB || size > maxMemoryMiB:
		c.Diags.Add(diag.InvalidPool, at, "a node cannot have %s of memory; write a size such as 16Gi", &pool.Memory)
	}
	if pool.Disk.GiB() < DefaultDiskGiB {
		c.Diags.Add(diag.SmallRootDisk, pool.At("disk"), "the Machine API warns of a disk under %dGi, "+
			"and no machine is made if it is smaller than the template's; write %dGi or more", DefaultDiskGiB, DefaultDiskGiB)
	}
}

func (c vcenter) checkPlace(pool *spec.Pool, domain Domain) {
	switch {
	case pool.Template != "":
	case pool.OS == spec.Windows:
		c.Diags.Add(diag.MissingField, pool.At("template"), "a Windows pool needs its own template; name one of Windows Server 2022 or later")
	case domain.Template == "":
		c.Diags.Add(diag.MissingField, c.vsphere.At("template"), "Linux pools need template; write what this prints: %s", findTemplate)
	}
	for field, isMissing := range map[string]bool{
		"datacenter": domain.Datacenter == "", "cluster": domain.Cluster+domain.ResourcePool == "",
		"datastore": domain.Datastore == "", "network": len(domain.Network) == 0,
	} {
		if isMissing {
			c.need(c.at(domain, field), field)
		}
	}
}

var findTemplate = platform.FindInProviderSpec("template")
