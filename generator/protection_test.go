package generator_test

import "testing"

func TestAVMIsProtectedExactlyWhenDeletingItLosesData(t *testing.T) {
	for fields, want := range map[string]bool{
		"cpu: 1":                             false,
		"disk: {owned: true}":                true,
		"disk: {owned: true, retain: false}": false,
		"preference: windows.11, cpu: 2":     true,
		"firmware: {tpm: true}":              false,
		"firmware: {tpm: true, persistent: true}, disk: {retain: false}":                                 false,
		"firmware: {tpm: true, persistent: true}, disk: {retain: false}, disks: {data: {size: 1Gi}}":     true,
		"patches: [{patch: {spec: {template: {spec: {domain: {devices: {tpm: {persistent: true}}}}}}}}]": true,
		"patches: [{patch: {spec: {template: {spec: {priorityClassName: high}}}}}]":                      false,
	} {
		vm := objectsIn(t, mustRender(t, workload("vms: {a: {image: fedora, memory: 4Gi, "+fields+"}}")))["VirtualMachine/shop/a"]
		options := vm["metadata"].(map[string]any)["annotations"].(map[string]any)["argocd.argoproj.io/sync-options"]
		if got := options == "Prune=false,Delete=false"; got != want {
			t.Errorf("with %s, protected is %t", fields, got)
		}
	}
}
