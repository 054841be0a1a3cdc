package vms

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// migrated returns like VMs without their claims. No field can say a disk's tag, so each has a patch.
func migrated(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `---
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: app%[1]d, namespace: erp, labels: {migration: m, plan: p, vmID: vm-%[1]d}}
spec:
  runStrategy: Always
  preference: {name: rhel.8, kind: virtualmachineclusterpreference}
  template:
    spec:
      domain:
        cpu: {sockets: 2, cores: 2}
        memory: {guest: 8Gi}
        devices:
          disks: [{name: vol-0, bootOrder: 1, disk: {bus: virtio}}, {name: vol-1, tag: data, disk: {bus: virtio}}]
          interfaces: [{name: net-0, bridge: {}, model: virtio}]
      networks: [{name: net-0, multus: {networkName: default/vlan110}}]
      volumes:
        - {name: vol-0, persistentVolumeClaim: {claimName: app%[1]d-a}}
        - {name: vol-1, persistentVolumeClaim: {claimName: app%[1]d-b}}
`, i)
	}
	return text.String()
}

func importText(t *testing.T, text string) (*draft.Spec, []diag.Diagnostic) {
	t.Helper()
	var diags diag.List
	specs, _ := Import(manifest.Read([]string{"-"}, strings.NewReader(text), &diags).Objects, Options{}, &draft.Trials{}, &diags)
	if len(specs) != 1 || diags.HasErrors() {
		t.Fatalf("got %d specs, with %v", len(specs), diags.Sorted())
	}
	return specs[0], diags.Sorted()
}

func renderedVM(t *testing.T, s *draft.Spec, name string) *kubevirtv1.VirtualMachine {
	t.Helper()
	trial := draft.Try(s)
	if len(trial.Errors) > 0 {
		t.Fatalf("%s: %s, in:\n%s", trial.Errors[0].Path, trial.Errors[0].Message, trial.Text)
	}
	for _, o := range trial.Bundles[s].Objects {
		if id := o.ID(); id.Is(kube.VirtualMachine) && id.Name == name {
			return kube.As[kubevirtv1.VirtualMachine](o.Body)
		}
	}
	t.Fatalf("no VM %s is rendered", name)
	return nil
}

func TestAFreshVMInheritsNothingFromImportedOnes(t *testing.T) {
	fresh := draft.Fields{"image": "rhel9", "memory": "2Gi"}
	want := renderedVM(t, &draft.Spec{Kind: spec.KindWorkload, Name: "erp", Body: draft.Fields{"vms": draft.Fields{"fresh": fresh}}}, "fresh")
	for _, count := range []int{1, 5} {
		imported, _ := importText(t, migrated(count))
		draft.Map(imported.Body, "vms")["fresh"] = fresh
		if diff := cmp.Diff(want, renderedVM(t, imported, "fresh")); diff != "" {
			t.Errorf("beside %d VMs (-alone +beside):\n%s", count, diff)
		}
	}
}

func TestAnImportedVMCanGainADisk(t *testing.T) {
	const console = `
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: app0, namespace: erp}
spec:
  runStrategy: RerunOnFailure
  instancetype: {name: u1.large}
  template:
    spec:
      domain: {devices: {disks: [%s]}}
      volumes: [{name: rootdisk, dataVolume: {name: desk}}, {name: sysprep, sysprep: {configMap: {name: answers}}}]`
	for _, text := range []string{migrated(1), fmt.Sprintf(console, "{name: sysprep, cdrom: {bus: sata}}"), fmt.Sprintf(console, "")} {
		imported, _ := importText(t, text)
		want := kube.DisksOf(&renderedVM(t, imported, "app0").Spec.Template.Spec)
		vm := draft.Map(imported.Body, "vms", "app0")
		draft.Fill(vm, draft.Fields{"disks": draft.Fields{}})
		draft.Map(vm, "disks")["added"] = draft.Fields{"size": "1Gi", "bus": "scsi"}
		got := kube.DisksOf(&renderedVM(t, imported, "app0").Spec.Template.Spec)
		others := slices.DeleteFunc(slices.Clone(got), func(disk kubevirtv1.Disk) bool { return disk.Name == "added" && kube.BusOf(disk) == "scsi" })
		if len(got) != len(want)+1 || !cmp.Equal(want, others) {
			t.Errorf("the disks were %v, and with one more are %v", want, got)
		}
	}
}

func TestMissingDisksAreReportedOnceANamespace(t *testing.T) {
	const both = `---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: app0-a, namespace: erp},
  spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: app0-b, namespace: erp},
  spec: {source: {blank: {}}, storage: {resources: {requests: {storage: 1Gi}}}}}
`
	for _, c := range []struct {
		text string
		want []string
	}{
		{migrated(1) + both, nil},
		{migrated(2) + both, []string{
			"claim app1-a -n erp", "claim app1-b -n erp", "lacks PersistentVolumeClaim/app1-a of app1, PersistentVolumeClaim/app1-b of app1,",
		}},
		{migrated(30), []string{"-l vmID", "of app4, and 50 more"}},
	} {
		_, found := importText(t, c.text)
		if !slices.EqualFunc(found, c.want, func(d diag.Diagnostic, part string) bool { return strings.Contains(d.Message, part) }) {
			t.Errorf("want %q, got %#v", c.want, found)
		}
	}
}
