package firstboot

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// CheckNetworkData checks network data in the format that the guest's disk calls for.
func (t Text) CheckNetworkData(diags *diag.List) {
	t.Content = masked(t.Content)
	var openStack struct{ Links, Version, Network any }
	isJSON := json.Unmarshal(t.Content, &openStack) == nil
	switch {
	case !t.HasConfigDrive && openStack.Links != nil:
		diags.Add(diag.CloudInitDisk, t.At, "this is OpenStack's network_data.json, which only a config drive carries; "+
			"write cloudInitDisk: {type: configDrive}")
	case !t.HasConfigDrive:
		t.checkYAML(diag.CloudInitType, diags, checker.checkNetwork)
	case !isJSON && bytes.Contains(t.Content, []byte(mask)):
	case !isJSON || openStack.Links == nil && (openStack.Version != nil || openStack.Network != nil):
		diags.Add(diag.CloudInitDisk, t.At,
			"on a config drive, cloud-init reads network data only as OpenStack's network_data.json; "+
				"write that JSON, or use a noCloud disk")
	}
}

// unwrapped allows for the key network, which cloud-init takes and does not need.
func unwrapped(config *document.Node) *document.Node {
	if wrapped := config.At("network"); wrapped.Kind == document.Mapping {
		return wrapped
	}
	return config
}

// linksOf returns the interfaces of version 2.
func linksOf(config *document.Node) (links []*document.Node) {
	for _, section := range []string{"ethernets", "bonds", "bridges", "vlans"} {
		links = append(links, config.At(section).Children...)
	}
	return links
}

func (c checker) checkNetwork(config *document.Node) {
	config = unwrapped(config)
	isSound := c.checkOutline(networkOutline(), config)
	version, first := config.At("version"), config.At("config")
	switch {
	case !isSound || first.Text == "disabled" || len(config.Children) == 0:
	case !version.Present() && first.Present():
		c.diags.Add(diag.CloudInitType, config, "cloud-init ignores network data without a version; add version: 1")
	case !version.Present():
		c.diags.Add(diag.CloudInitType, config, "cloud-init ignores network data without a version; add version: 2")
	case version.Kind != document.Int || version.Text != "1" && version.Text != "2":
		c.diags.Add(diag.CloudInitType, version, "cloud-init knows two versions of network data; write 1 or 2, without quotes")
	case version.Text == "1" && first.Kind != document.List:
		c.diags.Add(diag.CloudInitType, version,
			"version 1 lists its NICs under config; add that list, or for ethernets write version: 2")
	case version.Text == "2" && first.Present():
		c.diags.Add(diag.CloudInitType, version, "config belongs to version 1; write version: 1")
	}
	for _, entry := range first.Items() {
		c.checkFirstVersion(entry)
	}
	for _, link := range linksOf(config) {
		c.checkLink(link)
	}
}

var entryTypes = []string{"physical", "bond", "bridge", "vlan", "nameserver", "route", "infiniband", "loopback"}

func (c checker) checkFirstVersion(entry *document.Node) {
	if kind := entry.At("type"); !slices.Contains(entryTypes, kind.Text) {
		c.diags.Add(diag.CloudInitType, kind, "this entry has no type that cloud-init knows; %s", diag.Instead(kind.Text, entryTypes))
	}
	c.checkMAC(entry.At("mac_address"), entry.At("type").Text == "physical")
	for _, subnet := range itemsAt(entry, "subnets") {
		c.checkAddress(subnet.At("address"))
		c.checkAddress(subnet.At("gateway"))
	}
}

func (c checker) checkLink(link *document.Node) {
	c.checkMAC(link.At("match", "macaddress"), link.At("set-name").Present())
	for _, address := range itemsAt(link, "addresses") {
		if _, err := netip.ParseAddr(address.Text); err == nil {
			c.diags.Add(diag.CloudInitNetwork, address,
				"netplan refuses an address without its prefix length, and others guess one; add it, as in /24")
		}
		c.checkAddress(address)
	}
	for _, server := range link.At("nameservers", "addresses").Items() {
		c.checkAddress(server)
	}
	for _, route := range itemsAt(link, "routes") {
		c.checkAddress(route.At("via"))
		if to := route.At("to"); to.Text == "default" {
			c.diags.Add(diag.CloudInitRelease, to, "on this word, cloud-init before 25.3 sets up no network in a guest without netplan, "+
				"such as RHEL or Fedora; write to: %s, which all read", everywhere(route.At("via")))
		}
	}
	for _, entry := range link.Children {
		switch meant, isWord := document.BoolWord(entry.Text); {
		case (entry.Key == "gateway4" || entry.Key == "gateway6") && entry.Present():
			c.diags.Add(diag.CloudInitDeprecated, entry.KeyLocation(),
				"%s is deprecated; write routes: [{to: %s, via: ...}]", entry.Key, everywhere(entry))
		case (entry.Key == "dhcp4" || entry.Key == "dhcp6") && isWord && !meant && entry.Quoted():
			c.diags.Add(diag.CloudInitNetwork, entry, "without netplan, any text here turns DHCP on; write false without quotes")
		}
	}
}

// everywhere returns the destination of a default route through the gateway, as YAML.
func everywhere(gateway *document.Node) string {
	if gateway.Key == "gateway6" || strings.Contains(gateway.Text, ":") {
		return `"::/0"`
	}
	return "0.0.0.0/0"
}

// checkAddress takes one with or without a prefix length or netmask.
func (c checker) checkAddress(n *document.Node) {
	address, _, _ := strings.Cut(n.Text, "/")
	if _, err := netip.ParseAddr(address); err != nil && n.Text != "" {
		c.diags.Add(diag.CloudInitType, n, "this is not an IP address; write a single address, such as 192.0.2.1")
	}
}

// sexagesimal is what YAML 1.1 reads as a number in base 60.
var sexagesimal = lazy.Regexp(`^[1-9][0-9]*(:[0-5]?[0-9])+$`)

// checkMAC is told whether cloud-init waits for the NIC, as it does for one that it is to rename.
func (c checker) checkMAC(mac *document.Node, isAwaited bool) {
	switch {
	case !mac.Quoted() && sexagesimal().MatchString(mac.Text):
		c.diags.Add(diag.CloudInitType, mac, "cloud-init's YAML reads this MAC address as a number; quote it")
	case isAwaited && mac.Text != strings.ToLower(mac.Text):
		c.diags.Add(diag.CloudInitNetwork, mac, "cloud-init may wait in vain for a MAC address in upper case; write it in lower case")
	}
}
