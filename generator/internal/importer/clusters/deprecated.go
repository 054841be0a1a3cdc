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
	networking := draft.Map(config, "networking")
	draft.Rename(networking, "type", "networkType", same)
	draft.Rename(networking, "clusterNetworks", "clusterNetwork", same)
	draft.Rename(networking, "serviceCIDR", "serviceNetwork", draft.Listed)
	draft.Rename(networking, "machineCIDR", "machineNetwork", func(cidr any) any { return []any{draft.Fields{"cidr": cidr}} })
	for _, entry := range draft.Maps(networking, "clusterNetwork") {
		cidr, _ := entry["cidr"].(string)
		length, hasLength := entry["hostSubnetLength"].(int64)
		if prefix, err := netip.ParsePrefix(cidr); err == nil && hasLength {
			draft.Rename(entry, "hostSubnetLength", "hostPrefix", func(any) any { return int64(prefix.Addr().BitLen()) - length })
		}
	}
}
