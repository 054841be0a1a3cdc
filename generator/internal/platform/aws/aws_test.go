package aws_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const withPool = `
  version: "4.19"
  workers: {instanceType: m6g.xlarge}
  platform:
    aws: {region: us-east-2, zones: [us-east-2a, us-east-2b], infraID: prod-a1b2c, ami: ami-01, tags: {team: a}}
  pools:
    extra: {instanceType: m6g.metal, replicas: 3, spot: true, tags: {use: b}}
`

func TestDefaults(t *testing.T) {
	s := platformtest.Cluster(t, withPool).Spec
	pool := s.AllPools[0]
	want := []spec.Share{
		{Zone: "us-east-2a", Replicas: 2, Min: 2, Max: 2},
		{Zone: "us-east-2b", Replicas: 1, Min: 1, Max: 1},
	}
	if diff := cmp.Diff(want, pool.Shares); diff != "" {
		t.Error(diff)
	}
	if pool.AMI != "ami-01" || len(pool.Tags) != 2 || pool.Disk.Type != "gp3" {
		t.Errorf("the pool has the image %q, the tags %v and a %q disk", pool.AMI, pool.Tags, pool.Disk.Type)
	}
	if s.ControlPlane.Architecture != "arm64" {
		t.Errorf("beside Graviton workers the control plane is %s", s.ControlPlane.Architecture)
	}
}

func TestOnlyROSAHasManagedPools(t *testing.T) {
	if platforms.Of(platformtest.Cluster(t, withPool)).ManagedPools() != nil {
		t.Error("a cluster that the installer provisions has managed pools")
	}
	rosa := platforms.Of(rosaCluster(t, spec.ROSA))
	if rosa.MachineSets() != nil {
		t.Error("ROSA has MachineSets")
	}
	burst := rosa.ManagedPools().Pools[0]
	if strings.Join(burst.Delete, " ") != "rosa delete machinepool burst --cluster prod" || burst.Settings.MaxReplicas != 4 {
		t.Errorf("the first pool is %+v", burst)
	}
}
