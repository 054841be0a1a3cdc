package admission

import (
	"net"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/standard"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// hasPodNetwork counts the one that KubeVirt gives a VM that declares none.
func (v vmChecker) hasPodNetwork() bool {
	return slices.ContainsFunc(v.Networks, func(network kubevirtv1.Network) bool { return network.Pod != nil }) ||
		len(v.Networks) == 0 && kube.IsOn(v.Domain.Devices.AutoattachPodInterface)
}

func isPrimary(network kubevirtv1.Network) bool {
	return network.Pod != nil || kube.ValueOf(network.Multus).Default
}

// IsPCIAddress reports whether KubeVirt takes the text as a device's place.
func IsPCIAddress(text string) bool { return pciAddress().MatchString(text) }

func isPort(number int32) bool { return len(validation.IsValidPortNum(int(number))) == 0 }

func (v vmChecker) checkNetworks() {
	cards := v.Domain.Devices.Interfaces
	networks, primaries := map[string]kubevirtv1.Network{}, 0
	for i, network := range v.Networks {
		_, isRepeated := networks[network.Name]
		v.refuseIf(isRepeated, "two networks are named %q; rename one", network.Name)
		v.refuseIf(!slices.ContainsFunc(cards, func(card kubevirtv1.Interface) bool { return card.Name == network.Name }),
			"the network %q has no interface; add one of that name", network.Name)
		claimed := countSet(itemOf(v.newer.Networks, i))
		if claimed > 0 {
			v.needsGate("NetworkDevicesWithDRA", "a network from a resource claim", nil)
		}
		v.refuseIf(countSet(network.NetworkSource)+claimed != 1, "the network %q needs exactly one of pod and multus; keep one", network.Name)
		v.refuseIf(network.Multus != nil && network.Multus.NetworkName == "", "the network %q names no attachment; add multus.networkName", network.Name)
		if networks[network.Name] = network; isPrimary(network) {
			primaries++
		}
	}
	v.refuseIf(primaries > 1, "it has two pod or default networks; keep one")
	names := seen[string]{}
	for i, card := range cards {
		newer := itemOf(v.newer.Domain.Devices.Interfaces, i)
		v.refuseIf(names.again(card.Name) || !valid.IsInterfaceName(card.Name),
			"the interface name %q is repeated or malformed; use letters, digits, dashes and underscores", card.Name)
		network, isPaired := networks[card.Name]
		v.refuseIf(!isPaired, "the interface %q has no network; add one of that name", card.Name)
		if isPaired {
			v.checkBinding(card, newer.PasstBinding != nil, network)
		}
		if isPaired && newer.PasstBinding == nil {
			v.checkHasBinding(card)
		}
		if len(newer.PortRanges) > 0 {
			v.checkPortRanges(card, newer.PortRanges)
		}
		v.checkInterface(card)
	}
}

func bindingsOf(card kubevirtv1.Interface) int {
	if card.Binding != nil {
		return countSet(card.InterfaceBindingMethod) + 1
	}
	return countSet(card.InterfaceBindingMethod)
}

// checkHasBinding is no part of Fit, since a manifest may have a binding that the Go type lacks.
func (v vmChecker) checkHasBinding(card kubevirtv1.Interface) {
	mayBeSupplied := v.vm.Spec.Preference != nil && standard.PreferenceNamed(v.vm.Spec.Preference.Name) == nil
	if card.InterfaceBindingMethod == (kubevirtv1.InterfaceBindingMethod{}) && card.Binding == nil && !mayBeSupplied {
		v.report(v.from(23, diag.InvalidObject), field("networks", card.Name, "binding"),
			"the interface %q has no binding, which KubeVirt 1.9 (OpenShift 4.23) and later demand; give it masquerade or bridge", card.Name)
	}
}

func (v vmChecker) checkLinkState(card kubevirtv1.Interface) {
	if !isAmong(card.State, "up down") {
		return
	}
	state := field("networks", card.Name, "state")
	if v.Release.IsBefore(4, 19) {
		v.report(diag.DependsOnRelease, state, "KubeVirt takes the states up and down from 1.5 (OpenShift 4.19); remove that of %q", card.Name)
	}
	probe := kube.ValueOf(v.LivenessProbe)
	isProbed := func(network kubevirtv1.Network) bool { return network.Name == card.Name && isPrimary(network) }
	if card.State == "down" && (probe.HTTPGet != nil || probe.TCPSocket != nil) && slices.ContainsFunc(v.Networks, isProbed) {
		v.report(diag.InvalidProbe, state, "with %q down the livenessProbe fails, and the VM is restarted again and again; "+
			"remove one of the two, or probe with guestAgentPing", card.Name)
	}
}

func (v vmChecker) checkBinding(card kubevirtv1.Interface, hasPasst bool, network kubevirtv1.Network) {
	switch {
	case bindingsOf(card) > 1, bindingsOf(card) > 0 && hasPasst:
		v.refuseIf(true, "the interface %q has several bindings; keep one", card.Name)
	case card.DeprecatedSlirp != nil || card.DeprecatedMacvtap != nil || card.DeprecatedPasst != nil:
		v.refuseIf(!v.Release.IsBefore(4, 17), "KubeVirt 1.3 dropped slirp, macvtap and passt, which the interface %q has; "+
			"write masquerade, bridge or a binding plugin's name", card.Name)
	case hasPasst:
		v.refuseIf(network.Pod == nil, "the interface %q has passt off the pod network; write bridge", card.Name)
	case card.Masquerade != nil && network.Pod == nil:
		v.refuseIf(true, "the interface %q is masqueraded off the pod network; write bridge", card.Name)
	case card.SRIOV != nil && network.Pod != nil:
		v.refuseIf(true, "the interface %q has sriov on the pod network; give it a multus network", card.Name)
	case card.Binding != nil:
		v.refuseIf(card.Binding.Name == "", "the binding of interface %q has no name; add the plugin's", card.Name)
	}
	oneOf(v.checker, "an interface's state", card.State, "up down absent")
	v.refuseIf(card.State == kubevirtv1.InterfaceStateAbsent && (card.Bridge == nil || isPrimary(network)),
		"only a bridge to a secondary network can be absent; remove the state of interface %q", card.Name)
	v.refuseIf(card.SRIOV != nil && isAmong(card.State, "up down"), "sriov has no link state; remove that of interface %q", card.Name)
	if network.Pod != nil {
		v.checkPorts(card.Ports)
	}
}

func (v vmChecker) checkInterface(card kubevirtv1.Interface) {
	mac, err := net.ParseMAC(card.MacAddress)
	v.refuseIf(card.MacAddress != "" && (err != nil || len(mac) != 6 || mac[0]&1 == 1 || card.Masquerade != nil && mac.String() == valid.MasqueradeMAC),
		"the interface %q has a malformed, multicast or reserved MAC; correct it", card.Name)
	v.refuseIf(card.Model != "" && !isAmong(card.Model, "virtio e1000 e1000e igb ne2k_pci pcnet rtl8139"),
		"the interface %q has an unknown model; write virtio or e1000e", card.Name)
	v.checkPCIAddress(card.PciAddress)
	dhcp, options := kube.ValueOf(card.DHCPOptions), seen[int]{}
	for _, server := range dhcp.NTPServers {
		v.refuseIf(net.ParseIP(server).To4() == nil, "DHCP cannot give %q as a time server; write its IPv4 address", server)
	}
	for _, private := range dhcp.PrivateOptions {
		v.refuseIf(private.Option < 224 || private.Option > 254 || options.again(private.Option),
			"the private DHCP option %d is repeated or out of range; use each of 224 to 254 once", private.Option)
	}
}

func (v vmChecker) checkPorts(ports []kubevirtv1.Port) {
	names := seen[string]{}
	for _, port := range ports {
		v.refuseIf(!isPort(port.Port), "%d is not a port; write a number from 1 to 65535", port.Port)
		v.refuseIf(port.Name != "" && (names.again(port.Name) || len(validation.IsValidPortName(port.Name)) > 0),
			"the port name %q is repeated or malformed; use up to 15 lower-case letters, digits and dashes", port.Name)
		oneOf(v.checker, "a protocol that an interface forwards", port.Protocol, "TCP UDP")
	}
}

func (v vmChecker) checkDNS() {
	dns := kube.ValueOf(v.DNSConfig)
	oneOf(v.checker, "a dnsPolicy", v.DNSPolicy, "ClusterFirst ClusterFirstWithHostNet Default None")
	v.refuseIf(v.DNSPolicy == corev1.DNSNone && len(dns.Nameservers) == 0, "dnsPolicy: None leaves it no name server; add dnsConfig.nameservers")
	v.refuseIf(len(dns.Nameservers) > 3, "it has more than three name servers; remove some")
	v.refuseIf(len(dns.Searches) > 6 || len(strings.Join(dns.Searches, " ")) > 256, "its search domains are over six, or 256 characters; remove some")
	for _, server := range dns.Nameservers {
		_, err := netip.ParseAddr(server)
		v.refuseIf(err != nil, "the name server %q is not an IP address; write one", server)
	}
	for _, domain := range dns.Searches {
		v.refuseIf(!isSubdomain(domain), "%q is not a search domain; write it in lower case, with no dot at either end", domain)
	}
	for _, option := range dns.Options {
		v.refuseIf(option.Name == "", "a DNS option has no name; add one")
	}
}
