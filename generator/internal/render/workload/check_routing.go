package workload

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkNICsComeUp is for a new guest that runs cloud-init. Any other has its own settings, or asks for a lease on every NIC.
func (c checker) checkNICsComeUp(vm *spec.VM) {
	if len(vm.NICs) < 2 || vm.Adopted || !needsCloudInit(vm) || hasNetworkData(vm) || vm.NetworkDataSecret != "" {
		return
	}
	if guest := guestOf(vm); guest.IsWindows || guest.MayHaveBooted || guest.HasConfigDrive {
		return
	}
	if i := slices.IndexFunc(vm.NICs[1:], func(nic *spec.Network) bool { return nic.State != "absent" }); i >= 0 {
		c.Diags.Add(diag.NICStaysDown, keyOf{vm.NICs[1+i].Node()}, "without network data cloud-init sets up only the NIC %s, "+
			"so this one stays down; before the VM's first boot, give it dhcp: true or an address", vm.NICs[0].Name)
	}
}

// checkDefaultRoutes counts only those that are certain: an attachment's DHCP server may offer none.
func (c checker) checkDefaultRoutes(vm *spec.VM) {
	if !configuresNICs(vm) {
		return
	}
	firstByIsIPv6 := map[bool]*spec.Network{}
	if pod := vm.PodNIC(); pod != nil && pod.UsesDHCP() && !pod.DeclinesDefaultRoute() {
		firstByIsIPv6[false] = pod
	}
	for _, nic := range vm.NICs {
		for _, gateway := range nic.Gateway {
			switch first := firstByIsIPv6[spec.IsIPv6(gateway)]; {
			case nic.DeclinesDefaultRoute() || first == nic:
			case first == nil:
				firstByIsIPv6[spec.IsIPv6(gateway)] = nic
			default:
				c.Diags.Add(diag.TwoDefaultRoutes, nic.At("gateway"), "the NIC %s gives the guest a default route too, "+
					"so it may answer on the wrong one; write defaultRoute: false on one of the two", first.Name)
			}
		}
	}
	for _, probe := range written(vm.Node(), "readinessProbe", "livenessProbe") {
		if len(written(probe, "httpGet", "tcpSocket")) > 0 {
			c.checkWayBack(vm, "probes")
		}
	}
}

// checkWayBack is for what comes in through the pod, which keeps its sender's address.
func (c checker) checkWayBack(vm *spec.VM, senders string) {
	if pod := vm.PodNIC(); pod != nil && pod.DeclinesDefaultRoute() && len(pod.Routes) == 0 {
		c.Diags.Add(diag.NoWayBack, pod.At("defaultRoute"), "the guest then has no route back to %s; "+
			"list the cluster's subnets under this NIC's routes, as in [10.128.0.0/14, 172.30.0.0/16, 100.64.0.0/16]", senders)
	}
}
