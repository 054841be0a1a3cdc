package workload

import (
	"net"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// configuresNICs reports whether the NICs' fields ask for network data.
func configuresNICs(vm *spec.VM) bool {
	return slices.ContainsFunc(vm.NICs, func(nic *spec.Network) bool { return guestSetting(nic) != nil })
}

// guestSetting returns the first of a NIC's fields that asks for network data, or nil.
// gateway and dns never do: a released spec may have them alone, and its first-boot data must not change.
func guestSetting(nic *spec.Network) *document.Node {
	switch {
	case len(nic.Address) > 0:
		return nic.At("address")
	case nic.DHCP != nil:
		return nic.At("dhcp")
	case nic.DeclinesDefaultRoute():
		return nic.At("defaultRoute")
	case len(nic.Routes) > 0:
		return nic.At("routes")
	case len(nic.Search) > 0:
		return nic.At("search")
	case nic.MTU != 0:
		return nic.At("mtu")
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
	DHCP4       bool           `json:"dhcp4"`
	Overrides   *dhcpOverrides `json:"dhcp4-overrides,omitempty"`
	MTU         int            `json:"mtu,omitempty"`
	Addresses   []string       `json:"addresses,omitempty"`
	Routes      []staticRoute  `json:"routes,omitempty"`
	Nameservers struct {
		Addresses []string `json:"addresses,omitempty"`
		Search    []string `json:"search,omitempty"`
	} `json:"nameservers,omitzero"`
}

type dhcpOverrides struct {
	UseRoutes bool `json:"use-routes"`
	Metric    int  `json:"route-metric"`
}

type staticRoute struct {
	To     string `json:"to"`
	Via    string `json:"via"`
	Metric int    `json:"metric,omitempty"`
}

// cloud-init passes use-routes to netplan and networkd, but not to NetworkManager, which counts its metrics from 100.
// There the declined route can only be outranked, and releases differ in which of these two they pass on.
const (
	preferredMetric = 50
	declinedMetric  = 1000
)

func declinesLeasedRoute(nic *spec.Network) bool { return nic.UsesDHCP() && nic.DeclinesDefaultRoute() }

// networkConfig lists every NIC, because cloud-init leaves unconfigured any that its network data omits.
func (b builder) networkConfig(m spec.Machine) networkConfig {
	settings := networkConfig{Version: 2, Ethernets: map[string]ethernet{}}
	mustOutrank := slices.ContainsFunc(m.NICs, declinesLeasedRoute)
	for _, nic := range m.NICs {
		card := ethernet{DHCP4: nic.UsesDHCP(), MTU: nic.MTU, Addresses: nic.Address, Routes: routesOf(nic, mustOutrank)}
		mac, _ := net.ParseMAC(b.mac(m, nic)) // A malformed one is already reported.
		card.Match.MAC, card.Nameservers.Addresses, card.Nameservers.Search = mac.String(), nic.DNS, nic.Search
		if declinesLeasedRoute(nic) {
			card.Overrides = &dhcpOverrides{Metric: declinedMetric}
		}
		if mustOutrank {
			// RHEL's cloud-init 24.4 fails on a route's metric unless the first address is of the route's family.
			card.Addresses = ipv4First(nic.Address)
		}
		settings.Ethernets[nic.Name] = card
	}
	return settings
}

func ipv4First(addresses []string) []string {
	ipv4 := slices.DeleteFunc(slices.Clone(addresses), spec.IsIPv6)
	return append(ipv4, slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return !spec.IsIPv6(address) })...)
}

func routesOf(nic *spec.Network, mustOutrank bool) (routes []staticRoute) {
	for _, gateway := range nic.Gateway {
		switch {
		case nic.DeclinesDefaultRoute():
		case spec.IsIPv6(gateway):
			routes = append(routes, staticRoute{To: "::/0", Via: gateway})
		case mustOutrank:
			routes = append(routes, staticRoute{To: "0.0.0.0/0", Via: gateway, Metric: preferredMetric})
		default:
			routes = append(routes, staticRoute{To: "0.0.0.0/0", Via: gateway})
		}
	}
	for _, route := range nic.Routes {
		routes = append(routes, staticRoute{To: route.To, Via: route.Via})
	}
	return routes
}
