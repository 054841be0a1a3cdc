package azure

import (
	"testing"

	"virtwave.dev/virtwave/generator/internal/platform"
)

func TestWhatASizesNameSays(t *testing.T) {
	for _, test := range []struct {
		name, architecture      string
		cpus, gibibytes         int64
		hasNVIDIA, takesPremium bool
	}{
		{"Standard_D8s_v5", "amd64", 8, 32, false, true},
		{"standard_d4_v3", "amd64", 4, 16, false, false},
		{"Standard_D4pls_v5", "arm64", 4, 8, false, true},
		{"Standard_E16-4ds_v4", "amd64", 4, 128, false, true},
		{"Standard_E64s_v3", "amd64", 64, 0, false, true},
		{"Standard_F8s_v2", "amd64", 8, 16, false, true},
		{"Standard_DS3_v2", "amd64", 0, 0, false, true},
		{"Standard_D3_v2_Promo", "amd64", 0, 0, false, false},
		{"Standard_NC4as_T4_v3", "amd64", 0, 0, true, true},
		{"Standard_ND96isr_H100_v5", "amd64", 0, 0, true, true},
		{"Standard_NC6", "amd64", 0, 0, true, false},
		{"Standard_NV8as_v4", "amd64", 0, 0, false, true},
		{"Standard_ND96isr_MI300X_v5", "amd64", 0, 0, false, true},
		{"Standard_NV6ads_A10_v5", "amd64", 0, 0, true, true},
	} {
		size := parseSize(test.name)
		got := size.hardware()
		if got.Architecture != test.architecture || got.CPUs != test.cpus || got.Memory != test.gibibytes<<30 ||
			got.HasNVIDIA != test.hasNVIDIA || size.takesPremium() != test.takesPremium {
			t.Errorf("%s is %+v, and takesPremium is %t", test.name, got, size.takesPremium())
		}
	}
	if size := parseSize("m6i.xlarge"); size.hardware() != (platform.Hardware{}) || size.isAccelerated() || !size.takesPremium() {
		t.Errorf("another cloud's type is %+v", size)
	}
}
