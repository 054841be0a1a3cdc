package gcp

import "testing"

func TestWhatATypesNameSays(t *testing.T) {
	for _, test := range []struct {
		name, architecture, disk string
		cpus, mebibytes          int64
		mustStop                 bool
	}{
		{"n2-standard-4", "amd64", ssd, 4, 16384, false},
		{"n1-standard-4", "amd64", ssd, 4, 15360, false},
		{"e2-medium", "amd64", ssd, 2, 4096, false},
		{"custom-6-20480", "amd64", ssd, 6, 20480, false},
		{"n2-custom-8-65536-ext", "amd64", ssd, 8, 65536, false},
		{"c4-highcpu-16", "amd64", hyperdisk, 16, 0, false},
		{"c4a-standard-8", "arm64", hyperdisk, 8, 32768, false},
		{"h3-standard-88", "amd64", balanced, 88, 360448, false},
		{"a2-highgpu-1g", "amd64", ssd, 0, 0, true},
		{"a3-ultragpu-8g", "amd64", hyperdisk, 0, 0, true},
		{"c3-standard-192-metal", "amd64", hyperdisk, 192, 786432, true},
		{"n9-standard-4", "", ssd, 0, 0, false},
		{"", "", ssd, 0, 0, false},
	} {
		machine := machineType(test.name)
		got, disk := machine.hardware(), DefaultDiskType(test.name)
		if got.Architecture != test.architecture || got.CPUs != test.cpus || got.Memory != test.mebibytes<<20 ||
			disk != test.disk || machine.mustStop() != test.mustStop {
			t.Errorf("%s is %+v, boots from %s, and mustStop is %t", test.name, got, disk, machine.mustStop())
		}
	}
}
