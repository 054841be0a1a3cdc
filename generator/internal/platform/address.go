package platform

import (
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// ParseAddresses skips what is malformed, which the checks report.
func ParseAddresses(texts ...string) (addresses []netip.Addr) {
	for _, text := range texts {
		if address, err := netip.ParseAddr(text); err == nil {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// IsIPv6 goes by the text alone, so it answers for a malformed value too.
func IsIPv6(addressOrCIDR string) bool { return strings.Contains(addressOrCIDR, ":") }

// Family returns IPv4 or IPv6.
func Family(address netip.Addr) string {
	if address.Is4() {
		return "IPv4"
	}
	return "IPv6"
}

// PrimaryFirst orders a pair of VIPs as the machine networks are, which the installer demands.
func PrimaryFirst(vips []string, network spec.ClusterNetwork) []string {
	if len(vips) == 2 && IsIPv6(vips[0]) != IsIPv6(network.Machine[0]) {
		return []string{vips[1], vips[0]}
	}
	return vips
}

// IsDomain reports whether the name is a DNS domain in lower case.
func IsDomain(name string) bool {
	isTooLong := func(label string) bool { return len(label) > validation.DNS1123LabelMaxLength }
	return len(validation.IsDNS1123Subdomain(name)) == 0 && !slices.ContainsFunc(strings.Split(name, "."), isTooLong)
}

// IsHostOrAddress is lenient about case and a final dot, as resolvers are.
func IsHostOrAddress(text string) bool {
	isNumeric := strings.Trim(text, "0123456789.") == ""
	return len(ParseAddresses(text)) == 1 || !isNumeric && IsDomain(strings.ToLower(strings.TrimSuffix(text, ".")))
}
