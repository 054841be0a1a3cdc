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
	shared.RefuseInternal()
	if shared.Architecture != "amd64" {
		c.Diags.Add(diag.InvalidPlatform, c.Spec.At("architecture"), "vSphere runs only amd64 machines; remove architecture")
	}
	for field, minor := range map[string]int{"apiVIPs": 12, "failureDomains": 13} {
		if checker.section.At(field).Present() && shared.Before(minor) {
			c.Diags.Add(diag.DependsOnRelease, c.Spec.At("version"), "an installer before 4.%d does not read %s; install a later release", minor, field)
		}
	}
	checker.checkVIPs()
	checker.checkVCenters()
	checker.checkDomains()
	checker.checkHosts()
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

// checkHosts counts those that a patch gives static addresses.
func (c installChecker) checkHosts() {
	hosts := c.section.At("hosts")
	if !hosts.Present() || hosts.IsMisread() {
		return
	}
	counts := map[string]int{}
	for _, role := range hosts.Texts("role") {
		counts[role]++
	}
	masters, workers := *c.shared.ControlPlane.Replicas, *c.shared.Workers.Replicas
	if counts["bootstrap"] != 1 || counts["control-plane"] != masters || counts["compute"] != workers {
		c.Diags.Add(diag.InstallerRefuses, hosts,
			"each machine needs an entry; write one with the role bootstrap, %d with control-plane and %d with compute", masters, workers)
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
