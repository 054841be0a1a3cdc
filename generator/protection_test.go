package generator_test

import (
	"strings"
	"testing"
)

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

func TestNoHookOrForceIsAllowedOnAProtectedDisk(t *testing.T) {
	for _, annotation := range []string{
		"argocd.argoproj.io/hook: Sync", "argocd.argoproj.io/hook: Skip", "helm.sh/hook: pre-install",
		`argocd.argoproj.io/sync-options: "Prune=false,Delete=false,Force=true"`,
	} {
		_, diagnostics := renderText(workload("vms: {a: {image: fedora, memory: 4Gi}}",
			"patches: [{target: {kind: DataVolume}, patch: {metadata: {annotations: {"+annotation+"}}}}]"), "")
		if !strings.Contains(lines(diagnostics), "[lost-protection]") {
			t.Errorf("with %s: %s", annotation, lines(diagnostics))
		}
	}
}
