package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each spec has a %s for the fields under test.
const (
	clusterHead = "apiVersion: virtwave.dev/v1alpha1\nkind: Cluster\nmetadata: {name: a}\nspec:\n  version: \"4.18\"\n  baseDomain: example.com\n"
	inHost      = clusterHead + `  platform: {none: {}}
  network: {gateway: 10.0.0.1, dns: 10.0.0.1}
  hosts: {node: {ip: 10.0.0.5, interfaces: {eno1: "02:00:00:00:00:01", eno2: "02:00:00:00:00:02"}, %s}}`
	inSpec = clusterHead + "  platform: {aws: {region: us-east-2}}\n  %s"
	inPool = clusterHead + `  platform: {aws: {region: us-east-2, zones: [us-east-2a, us-east-2b], infraID: a-a1b2c, ami: ami-01}}
  pools: {extra: {instanceType: m6i.large, %s}}`
)

func TestEveryFormOfAClusterFieldMeansTheSame(t *testing.T) {
	for _, test := range []struct {
		spec, gives, lacks string
		forms              []string
	}{
		{inHost, "mode: active-backup", "", []string{"bond: true", "bond: {}", "bond: active-backup", "bond: [eno1, eno2]", "bond: {name: bond0, ports: [eno1, eno2]}"}},
		{inHost, "next-hop-interface: up0.7", "bond0", []string{"bond: {name: up0}, vlan: 7", "bond: true, interface: up0, vlan: {id: 7}"}},
		{inHost, "- eno2\n", "- eno1\n", []string{"bond: [eno2]", "bond: {ports: [eno2]}"}},
		{inHost, "next-hop-interface: eno2", "bond", []string{"interface: eno2", "interface: eno2, bond: false"}},
		{inSpec, "httpsProxy: http://proxy:3128", "", []string{"proxy: http://proxy:3128", `proxy: {httpProxy: "http://proxy:3128", httpsProxy: "http://proxy:3128"}`}},
		{inSpec, "imageDigestSources", "", []string{"mirrors: [{source: quay.io/a, mirrors: [copy.example.com/a]}]", "mirrors: {quay.io/a: [copy.example.com/a]}", "mirrors: {quay.io/a: copy.example.com/a}"}},
		{inPool, "effect: NoExecute", "", []string{`taints: ["a=b:NoSchedule", "c:NoExecute"]`, "taints: [{key: a, value: b, effect: NoSchedule}, {key: c, effect: NoExecute}]"}},
		{inPool, "id: subnet-0b", "extra-us-east-2a", []string{"zones: us-east-2b, subnets: subnet-0b", "zones: [us-east-2b], subnets: [subnet-0b]", "subnets: {us-east-2b: subnet-0b}"}},
		{inPool, "kind: MachineHealthCheck", "", []string{"healthCheck: true", "healthCheck: {}", "healthCheck: {nodeStartupTimeout: 10m, maxUnhealthy: 1}"}},
		{inPool, "maxUnhealthy: 40%\n  nodeStartupTimeout: 1h0m0s", "", []string{"healthCheck: {nodeStartupTimeout: 1h, maxUnhealthy: 40%}"}},
		{inPool, "spotMarketOptions: {}", "", []string{"spot: true", "spot: {}"}},
		{inPool, "kind: MachineSet", "MachineHealthCheck", []string{"replicas: 2", "spot: false, healthCheck: false"}},
	} {
		t.Run(test.forms[0], func(t *testing.T) {
			want := mustRender(t, fmt.Sprintf(test.spec, test.forms[0]))
			if !strings.Contains(want, test.gives) || test.lacks != "" && strings.Contains(want, test.lacks) {
				t.Errorf("want %q and not %q in:\n%s", test.gives, test.lacks, want)
			}
			for _, form := range test.forms[1:] {
				if diff := cmp.Diff(want, mustRender(t, fmt.Sprintf(test.spec, form))); diff != "" {
					t.Errorf("%s: %s", form, diff)
				}
			}
		})
	}
}
