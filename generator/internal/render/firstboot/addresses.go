package firstboot

import (
	"net/netip"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// Addresses returns the static addresses that network data gives a guest, without their prefix lengths.
// It reads both of cloud-init's versions, and OpenStack's network_data.json.
func Addresses(networkData []byte) (addresses []string) {
	add := func(n *document.Node) {
		text, _, _ := strings.Cut(n.Text, "/")
		if address, err := netip.ParseAddr(text); err == nil {
			addresses = append(addresses, address.String())
		}
	}
	documents, _ := document.Parse(networkData, &document.Origin{}, &diag.List{}) // Its mistakes are CheckNetworkData's to report.
	for _, root := range documents {
		config := unwrapped(root)
		for _, entry := range itemsAt(config, "config") {
			for _, subnet := range itemsAt(entry, "subnets") {
				add(subnet.At("address"))
			}
		}
		for _, link := range linksOf(config) {
			for _, address := range itemsAt(link, "addresses") {
				add(address)
			}
		}
		for _, network := range itemsAt(config, "networks") {
			add(network.At("ip_address"))
		}
	}
	return addresses
}
