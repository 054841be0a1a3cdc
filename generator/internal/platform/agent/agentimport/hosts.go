package agentimport

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// agentHost has the fields of a host in agent-config.yaml that a Cluster has names for.
type agentHost struct {
	Hostname, Role  string
	Interfaces      []struct{ Name, MACAddress string }
	RootDeviceHints spec.RootDeviceHints
	NetworkConfig   struct {
		Interfaces []struct {
			Name       string
			MTU        int
			VLAN       struct{ ID int }
			Bond       *struct{ Mode string } `json:"link-aggregation"`
			IPv4, IPv6 struct{ Address []hostAddress }
		}
		Resolver struct{ Config struct{ Server []string } } `json:"dns-resolver"`
		Routes   struct {
			Config []struct {
				Gateway string `json:"next-hop-address"`
			}
		}
	}
}

type hostAddress struct {
	IP     string
	Length int `json:"prefix-length"`
}

// linkFields stand for a networkConfig, where they give it back.
var linkFields = []string{"ip", "bond", "vlan", "mtu"}

func (c *cluster) describeHosts(s *spec.ClusterSpec) {
	config := draft.Decode[struct {
		RendezvousIP         string
		AdditionalNTPSources []string
	}](c.Agent)
	s.RendezvousIP, s.Network.NTP, s.Hosts = config.RendezvousIP, config.AdditionalNTPSources, map[string]*spec.Host{}
	for i, fields := range draft.Maps(c.Agent, "hosts") {
		source := draft.Decode[agentHost](fields)
		name := cmp.Or(source.Hostname, "host-"+strconv.Itoa(i))
		s.Hosts[name], c.hosts[name] = source.describe(&s.Network), fields
	}
}

func (source agentHost) describe(network *spec.ClusterNetwork) *spec.Host {
	host := &spec.Host{Role: source.Role, Interfaces: map[string]string{}}
	if hints := source.RootDeviceHints; hints == (spec.RootDeviceHints{DeviceName: hints.DeviceName}) {
		host.RootDevice = hints.DeviceName
	} else {
		host.RootDeviceHints = &hints
	}
	for _, nic := range source.Interfaces {
		if len(source.Interfaces) == 1 {
			host.Interface, host.MAC = nic.Name, nic.MACAddress
		} else {
			host.Interfaces[nic.Name] = nic.MACAddress
		}
	}
	for _, link := range source.NetworkConfig.Interfaces {
		host.MTU, host.VLAN.ID = cmp.Or(host.MTU, link.MTU), cmp.Or(host.VLAN.ID, link.VLAN.ID)
		if link.Bond != nil {
			host.Bond = &spec.Bond{Mode: link.Bond.Mode}
		}
		for _, address := range append(link.IPv4.Address, link.IPv6.Address...) {
			host.IP = append(host.IP, address.text(network))
			if host.Interfaces[link.Name] != "" {
				host.Interface = link.Name
			}
		}
	}
	if len(host.IP) > 0 && network.Gateway == nil && network.DNS == nil {
		network.DNS = source.NetworkConfig.Resolver.Config.Server
		for _, route := range source.NetworkConfig.Routes.Config {
			if route.Gateway != "" && !slices.Contains(network.Gateway, route.Gateway) {
				network.Gateway = append(network.Gateway, route.Gateway)
			}
		}
	}
	return host
}

func (a hostAddress) text(network *spec.ClusterNetwork) string {
	if address, _ := netip.ParseAddr(a.IP); network.MachineSubnet(address).Bits() == a.Length {
		return a.IP
	}
	return a.IP + "/" + strconv.Itoa(a.Length)
}

// useRawNetwork gives a host its own networkConfig, once, and reports whether it did.
func (c *cluster) useRawNetwork(name string) bool {
	hosts := draft.Map(c.Body, "hosts")
	host, raw := draft.Map(hosts, name), draft.Map(c.hosts[name], "networkConfig")
	if delete(c.hosts, name); host == nil || raw == nil {
		return false
	}
	for _, field := range linkFields {
		delete(host, field)
	}
	if host["networkConfig"] = raw; host["interfaces"] != nil {
		delete(host, "interface")
	}
	for other := range hosts {
		if draft.Map(hosts, other)["ip"] != nil {
			return true
		}
	}
	draft.Remove(c.Body, "network", "gateway")
	draft.Remove(c.Body, "network", "dns")
	return true
}

// Refit turns to networkConfig for each host whose own fields did not give it back.
func (c *cluster) Refit(kind string, got draft.Fields) (changed bool) {
	if kind != kube.AgentConfig.Kind {
		return false
	}
	for _, host := range draft.Maps(got, "hosts") {
		name, _ := host["hostname"].(string)
		if c.hosts[name] != nil && !isSameNetwork(host, c.hosts[name]) && c.useRawNetwork(name) {
			changed = true
		}
	}
	return changed
}

func isSameNetwork(got, want draft.Fields) bool {
	return draft.Difference(essentials(got), essentials(want)) == ""
}

// essentials returns a host's NMState less what NMState assumes, and the MACs that its interfaces already give.
func essentials(host draft.Fields) draft.Fields {
	state := draft.FieldsOf(draft.Map(host, "networkConfig"))
	macs := map[string]string{}
	for _, nic := range draft.Decode[agentHost](host).Interfaces {
		macs[nic.Name] = nic.MACAddress
	}
	for _, link := range draft.Maps(state, "interfaces") {
		name, _ := link["name"].(string)
		if mac, _ := link["mac-address"].(string); strings.EqualFold(mac, macs[name]) {
			delete(link, "mac-address")
		}
		draft.DropDefaults(link, draft.Fields{"state": "up"})
		for _, family := range []string{"ipv4", "ipv6"} {
			draft.DropDefaults(draft.Map(link, family), draft.Fields{"enabled": false, "dhcp": false, "autoconf": false})
			draft.DropEmpty(link, family)
		}
	}
	for _, route := range draft.Maps(state, "routes", "config") {
		draft.DropDefaults(route, draft.Fields{"table-id": int64(254)})
	}
	return state
}

func (c *cluster) Align(kind string, got, want draft.Fields) {
	if kind != kube.AgentConfig.Kind {
		return
	}
	draft.FollowOrder(got, want, "hosts")
	if c.Body["rendezvousIP"] == nil && got["rendezvousIP"] != nil {
		draft.Fill(want, draft.Fields{"rendezvousIP": got["rendezvousIP"]})
	}
	rendered := map[string]draft.Fields{}
	for _, host := range draft.Maps(got, "hosts") {
		name, _ := host["hostname"].(string)
		rendered[name] = host
	}
	hasWorkers := draft.Map(c.Body, "workers")["replicas"] != int64(0)
	for _, host := range draft.Maps(want, "hosts") {
		name, _ := host["hostname"].(string)
		twin := rendered[name]
		if twin == nil {
			continue
		}
		draft.FollowOrder(twin, host, "interfaces")
		draft.DropEmpty(host, "rootDeviceHints")
		for _, nic := range draft.Maps(host, "interfaces") {
			if mac, ok := nic["macAddress"].(string); ok {
				nic["macAddress"] = valid.CanonicalMAC(mac)
			}
		}
		if twin["networkConfig"] != nil && isSameNetwork(twin, host) {
			host["networkConfig"] = twin["networkConfig"]
		}
		if !hasWorkers && twin["role"] != nil {
			draft.Fill(host, draft.Fields{"role": twin["role"]})
		}
	}
}
