package workload

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestARenamedVMIsTheSameMachine(t *testing.T) {
	const machine = "disks: {data: {size: 1Gi}}, " +
		"networks: {default: {}, lan: {multus: lan, address: 192.0.2.1/24}}"
	was := build(t, machine)[0]
	for _, group := range []string{"count: 1, formerly: a", "instances: {b: {formerly: a}}"} {
		is := build(t, machine+", "+group)[0]
		if diff := cmp.Diff(was.Domain, is.Domain); diff != "" {
			t.Errorf("%s changes the hardware (-was +is):\n%s", group, diff)
		}
		if diff := cmp.Diff(was.Volumes[:2], is.Volumes[:2]); diff != "" {
			t.Errorf("%s changes the disks (-was +is):\n%s", group, diff)
		}
	}
	if other := build(t, machine+", count: 1")[0]; cmp.Equal(was.Domain.Devices.Interfaces, other.Domain.Devices.Interfaces) {
		t.Error("the MACs do not depend on the name, so this test shows nothing of them")
	}
}
