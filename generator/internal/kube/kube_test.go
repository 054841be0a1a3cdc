package kube

import (
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"virtwave.dev/virtwave/generator/internal/untyped"
)

const (
	vm         = "apiVersion: kubevirt.io/v1, kind: VirtualMachine, "
	dataVolume = "apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, "
)

func parse(t *testing.T, entries string) (fields untyped.Map) {
	t.Helper()
	if err := utilyaml.Unmarshal([]byte("{"+entries+"}"), &fields); err != nil {
		t.Fatalf("%s: %s", entries, err)
	}
	return fields
}

// object is named shop/a, unless the entries have metadata.
func object(t *testing.T, entries string) *unstructured.Unstructured {
	t.Helper()
	fields := parse(t, "metadata: {namespace: shop, name: a}")
	maps.Copy(fields, parse(t, entries))
	return &unstructured.Unstructured{Object: fields}
}

func instance(entries string) string { return "spec: {template: {spec: {" + entries + "}}}" }

func TestDataOf(t *testing.T) {
	const migrated = vm + "metadata: {labels: {vmID: vm-1, plan: p}}, "
	const claim = "volumes: [{name: d, persistentVolumeClaim: {claimName: c}}], "
	const statefulSet = "apiVersion: apps/v1, kind: StatefulSet, "
	for entries, want := range map[string]bool{
		dataVolume: true,
		"apiVersion: example.com/v1, kind: DataVolume":                                      false,
		"apiVersion: hco.kubevirt.io/v1beta1, kind: HyperConverged":                         true,
		statefulSet + "spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}": true,
		statefulSet + "spec: {persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}":  false,
		vm + "spec: {dataVolumeTemplates: [{metadata: {name: d}}]}":                         true,
		vm + "spec: {preference: {name: windows.11.virtio}}":                                true,
		vm + "spec: {preference: {name: windows.10}}":                                       false,
		vm + instance("domain: {devices: {tpm: {persistent: true}}}"):                       true,
		vm + instance("domain: {devices: {tpm: {persistent: true, enabled: false}}}"):       false,
		vm + instance(claim):       false,
		migrated + instance(claim): true,
		migrated + instance(claim+"domain: {devices: {disks: [{name: d, cdrom: {}}]}}"): false,
	} {
		if got := DataOf(object(t, entries), FindNone); got.Any() != want {
			t.Errorf("%s: got %+v, want Any to be %t", entries, got, want)
		}
	}
}

func TestReferences(t *testing.T) {
	const password = "accessCredentials: [{userPassword: {source: {secret: {secretName: s}}}}]"
	for entries, want := range map[string][]string{
		vm + instance(password): {"shop Secret/s"},
		vm + instance("volumes: [{cloudInitConfigDrive: {networkDataSecretRef: {name: s}}}]"): {"shop Secret/s"},
		vm + instance("networks: [{multus: {networkName: lan}}, {multus: {networkName: far/wan}}]"): {
			"shop NetworkAttachmentDefinition/lan", "far NetworkAttachmentDefinition/wan",
		},
		vm + "spec: {instancetype: {name: i}, preference: {name: p, kind: virtualmachinepreferences}}": {
			" VirtualMachineClusterInstancetype/i", "shop VirtualMachinePreference/p",
		},
		vm + "spec: {preference: {inferFromVolume: d}}": nil,
		vm + "spec: malformed":                          nil,
		dataVolume + "spec: {pvc: {storageClassName: fast}, source: {pvc: {namespace: far, name: c}}}": {
			" StorageClass/fast", "far PersistentVolumeClaim/c",
		},
	} {
		var got []string
		for _, r := range References(object(t, entries)) {
			got = append(got, r.To.Namespace+" "+r.To.String())
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", entries, diff)
		}
	}
}

func TestExternalSecretMakesItsTarget(t *testing.T) {
	for target, name := range map[string]string{"{}": "a", "{name: other}": "other"} {
		got := Makes(object(t, "apiVersion: external-secrets.io/v1, kind: ExternalSecret, spec: {target: "+target+"}"))
		if want := []ID{{GroupKind: Secret, Namespace: "shop", Name: name}}; !cmp.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", target, got, want)
		}
	}
}
