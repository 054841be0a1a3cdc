package vsphere

import (
	"cmp"
	"net/netip"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// installChecker judges install-config after its patches.
type installChecker struct {
	vcenter
	shared *platform.Checker
	// section is the config's platform.vsphere.
	section platform.Setting
}

func (c vcenter) CheckInstall(shared *platform.Checker) {
	checker := installChecker{c, shared, shared.Config.At("platform", key)}
	// A missing platform is reported with the patch.
	if !checker.section.Present() {
		return
	}
	shared.CheckProvisioned(name, "DHCP")
	shared.RefuseMTU()
	shared.Refuse("on "+name, shared.Config.At("credentialsMode"))
	if publish := shared.Config.At("publish"); publish.Text() == "Internal" {
		c.Diags.Add(publish.UnlessPatched(diag.InvalidPlatform), publish.Or(c.Spec.At("publish")),
			"only a cluster in a cloud can be Internal; remove publish")
	}
	if shared.Architecture != "amd64" {
		c.Diags.Add(diag.InvalidPlatform, c.Spec.At("architecture"), "vSphere runs only amd64 machines; remove architecture")
	}
	if shared.Before(13) {
		c.Diags.Add(diag.DependsOnRelease, c.Spec.At("version"),
			"an installer before 4.13 does not read the vcenters and failureDomains that virtwave writes; install a later release")
	}
	checker.checkVIPs()
	checker.checkDomains()
	for _, machines := range shared.MachinesOn(key) {
		checker.checkMachines(machines)
	}
}

// checkVIPs lets the two be equal behind a load balancer of the user's.
func (c installChecker) checkVIPs() {
	claims, isBalanced := valid.Claims{}, c.section.At("loadBalancer", "type").Text() == "UserManaged"
	for _, vips := range []struct{ key, holder string }{{"apiVIPs", "the API"}, {"ingressVIPs", "the router"}} {
		list := c.section.At(vips.key)
		at, addresses := list.Or(c.vsphere.At(vips.key)), list.Texts()
		if len(addresses) == 0 && !list.IsMisread() {
			c.Diags.Add(diag.IncompleteVSphere, at, "%s needs a virtual IP; add %s with a free address in the machine network", vips.holder, vips.key)
		}
		c.shared.CheckOnePerFamily(addresses, at)
		for _, text := range addresses {
			if vip := valid.IP(c.Diags, at, text); vip.IsValid() && !isBalanced {
				claims.Take(c.Diags, diag.DuplicateIP, at, "", "the address "+vip.String(), vips.holder)
				c.checkInMachineNetwork(vip, at)
			}
		}
	}
}

func (c installChecker) checkInMachineNetwork(vip netip.Addr, at diag.Locator) {
	switch subnet := c.shared.Network.MachineSubnet(vip); {
	case !c.shared.MachineNetworkIsSound:
	case !subnet.IsValid():
		c.Diags.Add(diag.VIPOutsideMachineNet, at, "%s is outside the machine network; correct it, or set network.machine to the nodes' subnet", vip)
	case !valid.IsHostAddress(vip, subnet):
		c.Diags.Add(diag.InvalidAddress, at, "%s is the network or broadcast address of %s; choose one between them", vip, subnet)
	}
}

func (c installChecker) checkDomains() {
	servers, domains := c.section.At("vcenters").Texts("server"), c.section.At("failureDomains")
	if !domains.Present() && !domains.IsMisread() && !c.section.At("defaultDatastore").Present() {
		c.need(domains.Or(c.vsphere.Node()), "datastore")
	}
	if len(servers) > 1 && c.shared.Before(17) {
		c.Diags.Add(diag.InstallerRefuses, c.section.At("vcenters").Or(c.vsphere.At("failureDomains")),
			"an installer before 4.17 takes one vCenter; keep one, or write a later version")
	}
	for _, setting := range domains.Items() {
		domain := c.domain(setting.At("name").Text())
		for inConfig, inSpec := range map[string]string{
			"datacenter": "datacenter", "computeCluster": "cluster", "datastore": "datastore", "networks": "network",
		} {
			if field := setting.At("topology", inConfig); !field.Present() && !field.IsMisread() {
				c.need(field.Or(c.at(domain, inSpec)), inSpec)
			}
		}
		if server := setting.At("server"); server.Text() != "" && !slices.Contains(servers, server.Text()) {
			c.Diags.Add(diag.InstallerRefuses, server, "this failure domain's server is not among vcenters; add it there, or correct it")
		}
		if networks := setting.At("topology", "networks"); len(networks.Items()) > 1 && c.shared.Before(20) {
			c.Diags.Add(diag.DependsOnRelease, networks.Or(c.at(domain, "network")),
				"up to 4.19 the installer may take several networks only with a feature gate; keep one, or write a later version")
		}
	}
}

func (c installChecker) checkMachines(m platform.Machines) {
	cpus, cores, memory := m.Setting("cpus"), m.Setting("coresPerSocket"), m.Setting("memoryMB")
	if problem := socketProblem(int32(cmp.Or(cpus.Int(), installerCPUs)), int32(cmp.Or(cores.Int(), InstallerCores))); problem != "" {
		c.Diags.Add(diag.InstallerRefuses, cores.Or(cpus.Or(m.At.At("coresPerSocket"))), "%s with coresPerSocket", problem)
	}
	least := platform.MinimumFor(m.Role)
	if cpus.Int() != 0 && int64(cpus.Int()) < least.CPUs {
		c.Diags.Add(diag.UndersizedHost, cpus.Or(m.At.At("cpu")), "%s needs %d vCPUs; give it that many or more", least.Role, least.CPUs)
	}
	if memory.Int() != 0 && int64(memory.Int()) < least.MemoryGiB<<10 {
		c.Diags.Add(diag.UndersizedHost, memory.Or(m.At.At("memory")), "%s needs %dGi of memory; give it that or more", least.Role, least.MemoryGiB)
	}
	known := c.section.At("failureDomains").Texts("name")
	for _, zone := range m.Setting("zones").Items() {
		if !slices.Contains(known, zone.Text()) {
			c.Diags.Add(diag.InstallerRefuses, zone, "this is not among the failure domains; %s", diag.Instead(zone.Text(), known))
		}
	}
}
