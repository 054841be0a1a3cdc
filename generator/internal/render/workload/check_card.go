package workload

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// primaryNIC returns the NIC that has the pod's own address, or nil.
func primaryNIC(vm *spec.VM) *spec.Network {
	if pod := vm.PodNIC(); pod != nil {
		return pod
	}
	if i := slices.IndexFunc(vm.NICs, func(nic *spec.Network) bool { return nic.MultusDefault }); i >= 0 {
		return vm.NICs[i]
	}
	return nil
}

// checkCard checks the fields of a NIC that KubeVirt acts on, as against those that the guest does.
func (c checker) checkCard(vm *spec.VM, nic *spec.Network) {
	switch primary := primaryNIC(vm); {
	case !nic.MultusDefault:
	case !nic.Has("multus"):
		c.Diags.Add(diag.InvalidNetwork, nic.At("multusDefault"), "this NIC names no attachment; add multus, or remove this line")
	case primary != nic:
		c.Diags.Add(diag.InvalidNetwork, nic.At("multusDefault"), "%s is on the pod's own network already; remove that NIC, or this line",
			primary.Name)
	}
	switch {
	case nic.State == "absent" && (nic.Binding != spec.Bridge || nic.Multus == "" || nic.MultusDefault):
		c.Diags.Add(diag.InvalidNetwork, nic.At("state"), "only a bridge to a secondary network can be unplugged; write down, or remove the NIC")
	case nic.State != "" && nic.Binding == spec.SRIOV:
		c.Diags.Add(diag.InvalidNetwork, nic.At("state"), "sriov has no link state; remove this line")
	}
	if nic.PCIAddress != "" {
		c.checkPCIAddress(vm, nic)
	}
	if nic.Has("multus") {
		for _, key := range []string{"vmNetworkCIDR", "vmIPv6NetworkCIDR"} {
			if nic.Has(key) {
				c.Diags.Add(diag.InvalidNetwork, nic.At(key), "%s is only for the NIC on the pod network; remove this line", key)
			}
		}
	}
	c.checkGuestSubnet(nic, "vmNetworkCIDR", nic.VMNetworkCIDR, spec.DefaultVMNetwork)
	c.checkGuestSubnet(nic, "vmIPv6NetworkCIDR", nic.VMIPv6NetworkCIDR, spec.DefaultVMIPv6Network)
	c.checkForwardedPorts(vm, nic)
}

func (c checker) checkPCIAddress(vm *spec.VM, nic *spec.Network) {
	first := slices.IndexFunc(vm.NICs, func(other *spec.Network) bool { return strings.EqualFold(other.PCIAddress, nic.PCIAddress) })
	switch at := nic.At("pciAddress"); {
	case !admission.IsPCIAddress(nic.PCIAddress):
		c.Diags.Add(diag.InvalidNetwork, at, "%q is not a PCI address; write it in quotes, as in \"0000:02:01.0\"", nic.PCIAddress)
	case vm.NICs[first] != nic:
		c.Diags.Add(diag.InvalidNetwork, at, "%s has this PCI address too; give each NIC its own", vm.NICs[first].Name)
	}
}

// checkGuestSubnet wants room for the gateway and the guest, which KubeVirt gives the first two addresses.
func (c checker) checkGuestSubnet(nic *spec.Network, key, text, example string) {
	if text == "" {
		return
	}
	subnet, err := netip.ParsePrefix(text)
	if bits := subnet.Addr().BitLen(); err != nil || bits != netip.MustParsePrefix(example).Addr().BitLen() || subnet.Bits() > bits-2 {
		c.Diags.Add(diag.InvalidAddress, nic.At(key), "%q is not a subnet of this IP family with four addresses or more; write one such as %s",
			text, example)
	}
}

func (c checker) checkForwardedPorts(vm *spec.VM, nic *spec.Network) {
	if len(nic.Ports) == 0 {
		return
	}
	if nic.Has("multus") {
		c.Diags.Add(diag.IgnoredField, nic.At("ports"), "KubeVirt filters no ports on an attachment; remove them")
		return
	}
	for i, port := range nic.Ports {
		if at := valueOf(port.Node(), "port"); at != nil && (port.Port < 1 || port.Port > maxPort) {
			c.Diags.Add(diag.InvalidPort, at, "%d is not a port; write a number from 1 to %d", port.Port, maxPort)
		}
		isRepeated := slices.ContainsFunc(nic.Ports[:i], func(other spec.ForwardedPort) bool { return other.Name == port.Name })
		if port.Name != "" && (isRepeated || len(validation.IsValidPortName(port.Name)) > 0) {
			c.Diags.Add(diag.InvalidPort, port.At("name"),
				"the name %q is repeated or malformed; use up to 15 lower-case letters, digits and dashes", port.Name)
		}
	}
	for _, probe := range written(vm.Node(), "readinessProbe", "livenessProbe") {
		for _, action := range written(probe, "httpGet", "tcpSocket") {
			number, _ := action.At("port").Plain().(int64)
			c.checkForwarded(vm, int32(number), spec.DefaultProtocol, action.At("port"))
		}
	}
}

// checkForwarded reports a port of the guest's that something must reach, and that its NIC keeps out.
func (c checker) checkForwarded(vm *spec.VM, number int32, protocol string, at diag.Locator) {
	pod := vm.PodNIC()
	if pod == nil || pod.Binding != spec.Masquerade || len(pod.Ports) == 0 || number == 0 {
		return
	}
	admits := func(port spec.ForwardedPort) bool {
		return port.Port == number && cmp.Or(port.Protocol, spec.DefaultProtocol) == protocol
	}
	if !slices.ContainsFunc(pod.Ports, admits) {
		c.Diags.Add(diag.ClosedPort, at, "%d/%s is not among the ports that the NIC %s lets in; add it to networks.%[3]s.ports",
			number, protocol, pod.Name)
	}
}
