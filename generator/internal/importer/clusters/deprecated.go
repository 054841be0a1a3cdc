package clusters

import (
	"net/netip"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
)

// convertDeprecated gives an install config's old fields their new names, as the installer does.
// Left as they are, they would lose to the defaults that are written out beside them.
func convertDeprecated(config draft.Fields) {
	if version := config["apiVersion"]; version == "v1beta3" || version == "v1beta4" {
		config["apiVersion"] = "v1"
	}
	same := func(value any) any { return value }
	listed := func(value any) any { return []any{value} }
	networking, baremetal := draft.Map(config, "networking"), draft.Map(config, "platform", "baremetal")
	rename(networking, "type", "networkType", same)
	rename(networking, "clusterNetworks", "clusterNetwork", same)
	rename(networking, "serviceCIDR", "serviceNetwork", listed)
	rename(networking, "machineCIDR", "machineNetwork", func(cidr any) any { return []any{draft.Fields{"cidr": cidr}} })
	rename(baremetal, "apiVIP", "apiVIPs", listed)
	rename(baremetal, "ingressVIP", "ingressVIPs", listed)
	for _, entry := range draft.Maps(networking, "clusterNetwork") {
		cidr, _ := entry["cidr"].(string)
		length, hasLength := entry["hostSubnetLength"].(int64)
		if prefix, err := netip.ParsePrefix(cidr); err == nil && hasLength {
			rename(entry, "hostSubnetLength", "hostPrefix", func(any) any { return int64(prefix.Addr().BitLen()) - length })
		}
	}
}

// rename moves a field to its new name, unless that is set too.
func rename(fields draft.Fields, old, name string, convert func(any) any) {
	if value := fields[old]; value != nil {
		fill(fields, draft.Fields{name: convert(value)})
		delete(fields, old)
	}
}
