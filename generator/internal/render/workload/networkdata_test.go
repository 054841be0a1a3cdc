package workload

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func TestNetworkData(t *testing.T) {
	for name, c := range map[string]struct{ networks, want string }{
		"a lease for each NIC": {`{pod: {}, lan: {multus: a, dhcp: true}}`, `{pod: {dhcp4: true}, lan: {dhcp4: true}}`},
		"no address":           {`{lan: {multus: a, dhcp: false, mtu: 9000}}`, `{lan: {dhcp4: false, mtu: 9000}}`},
		"a lease and an address": {
			`{lan: {multus: a, dhcp: true, address: "2001:db8::5/64", dns: 192.0.2.1, search: example.com}}`,
			`{lan: {dhcp4: true, addresses: ["2001:db8::5/64"], nameservers: {addresses: [192.0.2.1], search: [example.com]}}}`,
		},
		"the gateway outranks a declined lease": {
			`{pod: {defaultRoute: false, vmNetworkCIDR: 10.9.0.0/24, routes: [10.128.0.0/14]},
			  lan: {multus: a, address: ["2001:db8::5/64", 192.0.2.5/24], gateway: [192.0.2.1, "2001:db8::1"]}}`,
			`{pod: {dhcp4: true, dhcp4-overrides: {use-routes: false, route-metric: 1000}, routes: [{to: 10.128.0.0/14, via: 10.9.0.1}]},
			  lan: {dhcp4: false, addresses: [192.0.2.5/24, "2001:db8::5/64"],
			    routes: [{to: 0.0.0.0/0, via: 192.0.2.1, metric: 50}, {to: "::/0", via: "2001:db8::1"}]}}`,
		},
		"a gateway for some subnets": {
			`{lan: {multus: a, address: 192.0.2.5/24, gateway: 192.0.2.1, defaultRoute: false,
			    routes: [10.1.0.0/16, {to: 10.2.0.0/16, via: 192.0.2.2}]}}`,
			`{lan: {dhcp4: false, addresses: [192.0.2.5/24], routes: [{to: 10.1.0.0/16, via: 192.0.2.1}, {to: 10.2.0.0/16, via: 192.0.2.2}]}}`,
		},
		"none for the defaults": {`{pod: {defaultRoute: true}, lan: {multus: a, dns: 192.0.2.1}}`, `null`},
	} {
		t.Run(name, func(t *testing.T) {
			var want map[string]map[string]any
			if err := yaml.Unmarshal([]byte(untabbed(c.want)), &want); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, ethernetsOf(t, untabbed(c.networks))); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func untabbed(text string) string { return strings.Join(strings.Fields(text), " ") }

// ethernetsOf returns a VM's network data by NIC, less the MACs, which must be the NICs' own.
func ethernetsOf(t *testing.T, networks string) map[string]map[string]any {
	t.Helper()
	var diags diag.List
	loader := platforms.NewLoader(spec.Loader{Diags: &diags, Stdin: strings.NewReader("apiVersion: virtwave.dev/v1alpha1\nkind: Workload\n" +
		"metadata: {name: a}\nspec: {vms: {v: {image: fedora, memory: 2Gi, networks: " + networks + "}}}")})
	w := loader.Paths([]string{"-"})[0].(*spec.Workload)
	if Check(w, w.Groups); diags.HasErrors() {
		t.Fatal(diags.Sorted())
	}
	b, m := builder{Workload: w}, w.Groups[0].Machines[0]
	if !configuresNICs(m.VM) {
		return nil
	}
	var data struct{ Ethernets map[string]map[string]any }
	if err := yaml.Unmarshal(b.marshal(b.networkConfig(m), m.Node()), &data); err != nil {
		t.Fatal(err)
	}
	for _, card := range b.interfaces(m) {
		if match := data.Ethernets[card.Name]["match"]; card.MacAddress == "" || !cmp.Equal(match, map[string]any{"macaddress": card.MacAddress}) {
			t.Errorf("%s has the MAC %q, and is found by %v", card.Name, card.MacAddress, match)
		}
		delete(data.Ethernets[card.Name], "match")
	}
	return data.Ethernets
}
