package installer

import (
	"net/netip"
	"strings"
)

// parseAddresses skips what is malformed, which the checks report.
func parseAddresses(texts ...string) (addresses []netip.Addr) {
	for _, text := range texts {
		if address, err := netip.ParseAddr(text); err == nil {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func isIPv6(addressOrCIDR string) bool { return strings.Contains(addressOrCIDR, ":") }

func family(address netip.Addr) string {
	if address.Is4() {
		return "IPv4"
	}
	return "IPv6"
}
