package standard

import "testing"

func TestInstancetypeSizes(t *testing.T) {
	for name, want := range map[string]struct {
		cpus   uint32
		memory string
	}{
		"u1.nano": {1, "512Mi"}, "u1.medium": {1, "4Gi"}, "o1.8xlarge": {32, "128Gi"}, "cx1.xlarge": {4, "8Gi"},
		"m1.large": {2, "16Gi"}, "n1.medium": {4, "4Gi"}, "n1.8xlarge": {64, "128Gi"}, "rt1.small": {1, "2Gi"},
	} {
		if got := InstancetypeNamed(name); got.CPU.Guest != want.cpus || got.Memory.Guest.String() != want.memory {
			t.Errorf("%s has %d vCPUs and %s, want %v", name, got.CPU.Guest, &got.Memory.Guest, want)
		}
	}
	if InstancetypeNamed("m1.medium") != nil {
		t.Error("the m1 series starts at large")
	}
}

func TestVirtioPreferencesDifferOnlyInDevices(t *testing.T) {
	want := *PreferenceNamed("windows.11")
	want.DiskBus, want.NICModel = "virtio", "virtio"
	if got := *PreferenceNamed("windows.11.virtio"); got != want || PreferenceNamed("windows.11").DiskBus != "sata" {
		t.Errorf("got %+v", got)
	}
}

func TestEveryImageHasAKnownPreference(t *testing.T) {
	for image := range imagePreferences {
		if PreferenceOfImage(image) == nil {
			t.Errorf("%s has none", image)
		}
	}
}
