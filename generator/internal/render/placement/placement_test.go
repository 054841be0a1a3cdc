package placement_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/render/placement"
)

func TestVMsAreHeldToThePlatform(t *testing.T) {
	const (
		aws  = "platform: {aws: {region: us-east-2}}, workers: {instanceType: m5.metal}"
		none = "platform: {none: {}}"
	)
	for name, test := range map[string]struct {
		cluster, vm string
		want        []string
	}{
		"fits":                        {aws, "memory: 64Gi", nil},
		"larger than the metal":       {aws, "memory: 1Ti", []string{"no-node-fits at spec.vms.a.memory"}},
		"hosts of unknown size":       {none, "memory: 1Ti", nil},
		"migrates on EBS":             {aws, "liveMigration: true", []string{"not-read-write-many at spec.vms.a.liveMigration"}},
		"migrates on unknown storage": {none, "liveMigration: true", nil},
	} {
		t.Run(name, func(t *testing.T) {
			c := platformtest.Cluster(t, `{version: "4.19", operators: {virtualization: {}}, `+test.cluster+`}`)
			w := platformtest.Workload(t, `{vms: {a: {disk: {size: 10Gi}, `+test.vm+`}}}`)
			placement.Check(w, c)
			if diff := cmp.Diff(test.want, platformtest.Findings(w)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
