package workload

import (
	"cmp"
	"net"
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/spec"
)

func networks(vm *spec.VM) []kubevirtv1.Network {
	var all []kubevirtv1.Network
	byNetworkOrder := func(a, b *spec.Network) int { return cmp.Compare(a.NetworkOrder, b.NetworkOrder) }
	for _, nic := range slices.SortedStableFunc(slices.Values(vm.NICs), byNetworkOrder) {
		source := kubevirtv1.NetworkSource{
			Pod: &kubevirtv1.PodNetwork{VMNetworkCIDR: nic.VMNetworkCIDR, VMIPv6NetworkCIDR: nic.VMIPv6NetworkCIDR},
		}
		if nic.Multus != "" {
			source = kubevirtv1.NetworkSource{Multus: &kubevirtv1.MultusNetwork{NetworkName: nic.Multus, Default: nic.MultusDefault}}
		}
		all = append(all, kubevirtv1.Network{Name: nic.Name, NetworkSource: source})
	}
	return all
}

func (b builder) interfaces(m spec.Machine) []kubevirtv1.Interface {
	var all []kubevirtv1.Interface
	for _, nic := range m.NICs {
		card := kubevirtv1.Interface{
			Name: nic.Name, Model: nic.Model, MacAddress: b.mac(m, nic), BootOrder: optional(nic.BootOrder),
			State: kubevirtv1.InterfaceState(nic.State), PciAddress: nic.PCIAddress,
		}
		for _, port := range nic.Ports {
			card.Ports = append(card.Ports, kubevirtv1.Port{Name: port.Name, Protocol: port.Protocol, Port: port.Port})
		}
		switch nic.Binding {
		case spec.AutoBinding:
		case spec.Masquerade:
			card.Masquerade = &kubevirtv1.InterfaceMasquerade{}
		case spec.Bridge:
			card.Bridge = &kubevirtv1.InterfaceBridge{}
		case spec.SRIOV:
			card.SRIOV = &kubevirtv1.InterfaceSRIOV{}
		default:
			card.Binding = &kubevirtv1.PluginBinding{Name: nic.Binding}
		}
		all = append(all, card)
	}
	return all
}

// mac gives every NIC of a VM with static addresses a known MAC: interface names differ between guests,
// so network data can only find a NIC that way.
func (b builder) mac(m spec.Machine, nic *spec.Network) string {
	if nic.MAC != "" || !configuresNICs(m.VM) {
		return nic.MAC
	}
	const locallyAdministered = 0x02
	id := b.derivedID(m.FirstName() + "/" + nic.Name)
	return append(net.HardwareAddr{locallyAdministered}, id[:5]...).String()
}

// configuresNICs reports whether the NICs' fields ask for network data.
func configuresNICs(vm *spec.VM) bool { return hasStaticAddress(vm) }

func hasStaticAddress(vm *spec.VM) bool {
	return slices.ContainsFunc(vm.NICs, func(nic *spec.Network) bool { return len(nic.Address) > 0 })
}

func firstUserDefinedNIC(w *spec.Workload) *spec.Network {
	for _, group := range w.Groups {
		for _, machine := range distinct(group) {
			if nic := machine.PodNIC(); nic != nil && nic.Binding == spec.L2Bridge {
				return nic
			}
		}
	}
	return nil
}

// networkConfig is version 2 of cloud-init's network configuration.
type networkConfig struct {
	Version   int                 `json:"version"`
	Ethernets map[string]ethernet `json:"ethernets"`
}

type ethernet struct {
	Match struct {
		MAC string `json:"macaddress"`
	} `json:"match"`
	DHCP4       bool          `json:"dhcp4"`
	Addresses   []string      `json:"addresses,omitempty"`
	Routes      []staticRoute `json:"routes,omitempty"`
	Nameservers struct {
		Addresses []string `json:"addresses,omitempty"`
	} `json:"nameservers,omitzero"`
}

type staticRoute struct {
	To  string `json:"to"`
	Via string `json:"via"`
}

// networkConfig lists every NIC, because cloud-init leaves unconfigured any that its network data omits.
func (b builder) networkConfig(m spec.Machine) networkConfig {
	settings := networkConfig{Version: 2, Ethernets: map[string]ethernet{}}
	for _, nic := range m.NICs {
		card := ethernet{DHCP4: len(nic.Address) == 0, Addresses: nic.Address}
		mac, _ := net.ParseMAC(b.mac(m, nic)) // A malformed one is already reported.
		card.Match.MAC, card.Nameservers.Addresses = mac.String(), nic.DNS
		for _, gateway := range nic.Gateway {
			everywhere := "0.0.0.0/0"
			if strings.Contains(gateway, ":") {
				everywhere = "::/0"
			}
			card.Routes = append(card.Routes, staticRoute{To: everywhere, Via: gateway})
		}
		settings.Ethernets[nic.Name] = card
	}
	return settings
}
