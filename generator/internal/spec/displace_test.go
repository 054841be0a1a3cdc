package spec

import (
	"reflect"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestANearerChoiceReplacesOnlyWhatItExcludes(t *testing.T) {
	for _, c := range []struct{ inherited, own, want string }{
		{"cpu: 8", "cpu: {model: EPYC}", "cpu: {sockets: 8, model: EPYC}"},
		{"cpu: 8", "cpu: {cores: 2}", "cpu: {cores: 2}"},
		{"cpu: {cores: 2, model: EPYC}", "cpu: 8", "cpu: {sockets: 8, model: EPYC}"},
		{"image: fedora", "disk: {upload: false}", "image: fedora, disk: {upload: false}"},
		{"firmware: {bootloader: {efi: {}}}", "firmware: {bootloader: {bios: {}}}", "firmware: {bootloader: {bios: {}}}"},
		{"disks: {d: {shareable: true}}", "disks: {d: {emptyDisk: 1Gi}}", "disks: {d: {emptyDisk: 1Gi}}"},
		{"cpu: {cores: 2}", "cpu: 8", "cpu: 8"},
		{"spread: {required: true}", "spread: zone", "spread: {by: zone, required: true}"},
		{"spread: zone", "spread: {required: true}", "spread: {by: zone, required: true}"},
		{"cpu: 8, hugepages: 1Gi, reserveMemory: true", "instancetype: u1.large", "instancetype: u1.large"},
		{
			"cpu: {cores: 2, dedicated: true, model: EPYC}, requests: {cpu: 1, ephemeral-storage: 1Gi}, limits: {memory: 1Gi}",
			"instancetype: u1.large", "instancetype: u1.large, cpu: {model: EPYC}, requests: {ephemeral-storage: 1Gi}",
		},
		{"reserveMemory: true", "requests: {memory: 1Gi}", "requests: {memory: 1Gi}"},
		{"requests: {memory: 1Gi}", "reserveMemory: true", "reserveMemory: true"},
		{"requests: {memory: 1Gi}", "reserveMemory: false", "reserveMemory: false, requests: {memory: 1Gi}"},
		{"firmware: {boot: efi, tpm: true}", "firmware: {bootloader: {bios: {}}}", "firmware: {tpm: true, bootloader: {bios: {}}}"},
		{"devices: {tpm: {}}", "firmware: {tpm: false}", "firmware: {tpm: false}"},
		{"clock: {utc: {}, timer: {}}", "timezone: UTC", "timezone: UTC, clock: {timer: {}}"},
		{"clock: {utc: {}}", "timezone: UTC, clock: {utc: null}", "timezone: UTC, clock: {}"},
		{"disk: {hotplug: true}", "disk: {emptyDisk: 1Gi}", "disk: {emptyDisk: 1Gi}"},
	} {
		w, broken := load(t, "defaults: {"+c.inherited+"}, vms: {a: {"+c.own+"}}", nil)
		got, err := yaml.Marshal(w.Groups[0].Node().Plain())
		var merged, want any
		if err != nil || yaml.Unmarshal(got, &merged) != nil || yaml.Unmarshal([]byte("{"+c.want+"}"), &want) != nil {
			t.Fatalf("%s or %s is not YAML", got, c.want)
		}
		if broken != "" || !reflect.DeepEqual(merged, want) {
			t.Errorf("%s over %s breaks %q and gives:\n%s", c.own, c.inherited, broken, got)
		}
	}
}
