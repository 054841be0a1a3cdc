package cluster_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
)

func TestAdditionsDependOnThePlatform(t *testing.T) {
	const (
		aws  = "platform: {aws: {region: us-east-2, zones: [us-east-2a], infraID: prod-a1b2c, ami: ami-01}}, "
		none = "platform: {none: {}}, "
		pool = "pools: {extra: {instanceType: m6i.large}}"
		efs  = "operators: {efs: {fileSystemId: fs-01}}"
		vms  = "operators: {virtualization: {}}"
	)
	for name, test := range map[string]struct {
		body string
		want []string
	}{
		"pools on AWS":   {aws + pool, nil},
		"pools on ROSA":  {"distribution: rosa, " + aws + pool, []string{"rosa-pools at spec.pools"}},
		"pools on hosts": {none + pool, []string{"invalid-pool at spec.pools"}},
		"EFS on AWS":     {aws + efs, nil},
		"EFS on hosts":   {none + efs, []string{"invalid-operator at spec.operators.efs"}},
		"VMs on AWS":     {aws + vms, []string{"needs-metal-pool at spec.operators.virtualization"}},
		"VMs on hosts":   {none + vms, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c := platformtest.Cluster(t, `{version: "4.19", `+test.body+`}`)
			cluster.CheckBasics(c)
			cluster.CheckAdditions(c)
			if diff := cmp.Diff(test.want, platformtest.Findings(c)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
