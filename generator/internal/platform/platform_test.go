package platform_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
)

func TestSectionsLeaveOutAnEmptyPool(t *testing.T) {
	type pool struct{ Type string }
	install := platform.Sections("cloud", pool{"large"}, pool{})
	if install.ControlPlane != (pool{"large"}) || install.Compute != nil {
		t.Errorf("the pools have %#v and %#v", install.ControlPlane, install.Compute)
	}
}

func TestCheckVIPs(t *testing.T) {
	const at = " at spec.platform.baremetal.apiVIPs"
	for name, test := range map[string]struct {
		vips string
		want []string
	}{
		"inside":          {"10.0.0.5", nil},
		"missing":         {"[]", []string{"missing-field" + at}},
		"outside":         {"192.0.2.5", []string{"outside-machine-network" + at}},
		"two of a family": {"[10.0.0.5, 10.0.0.6]", []string{"ip-families" + at}},
	} {
		t.Run(name, func(t *testing.T) {
			c := platformtest.Cluster(t, `{version: "4.19", baseDomain: example.com, platform: {baremetal: {apiVIPs: `+test.vips+`}}}`)
			checker, written := platform.NewChecker(c), c.Spec.At("platform", "baremetal", "apiVIPs")
			checker.MachineNetworkIsSound = true
			checker.CheckVIPs(c.Spec.Platform.Baremetal.APIVIPs, written, "the API")
			if diff := cmp.Diff(test.want, platformtest.Findings(c)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
