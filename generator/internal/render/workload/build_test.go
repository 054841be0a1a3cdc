package workload

import (
	"net"
	"slices"
	"strings"
	"testing"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// build returns the template of each VM that one entry of vms makes.
func build(t *testing.T, fields string) (instances []kubevirtv1.VirtualMachineInstanceSpec) {
	t.Helper()
	text := "{apiVersion: " + spec.APIVersion + ", kind: Workload, metadata: {name: shop}, " +
		"spec: {vms: {a: {image: fedora, memory: 1Gi, " + fields + "}}}}"
	loader := platforms.NewLoader(spec.Loader{Diags: &diag.List{}, Stdin: strings.NewReader(text)})
	specs := loader.Paths([]string{"-"})
	if len(specs) != 1 {
		t.Fatalf("%s: %v", fields, loader.Diags.Sorted())
	}
	w, b := specs[0].(*spec.Workload), &bundle.Bundle{}
	Check(w, w.Groups)
	if Build(w, w.Groups, b, w.Diags); w.Diags.HasErrors() {
		t.Fatalf("%s: %v", fields, w.Diags.Sorted())
	}
	for _, o := range b.Objects {
		if vm, ok := o.Body.(*kubevirtv1.VirtualMachine); ok {
			instances = append(instances, vm.Spec.Template.Spec)
		}
	}
	return instances
}

// A guest names its disks by their order, so the order must not follow how the spec happens to be written.
func TestOrderOfDisks(t *testing.T) {
	const disks = "cloudInitSecret: boot, disks: {z: {size: 1Gi}, b: {size: 1Gi, order: 2}, a: {size: 1Gi}}"
	for fields, want := range map[string]string{
		disks:                                 "rootdisk a z b cloudinitdisk",
		disks + ", disk: {order: 2}":          "a z rootdisk b cloudinitdisk",
		disks + ", cloudInitDisk: {order: 0}": "rootdisk a z cloudinitdisk b",
		disks + ", cloudInitDisk: {order: 2}": "rootdisk a z b cloudinitdisk",
	} {
		var got []string
		for _, disk := range build(t, fields)[0].Domain.Devices.Disks {
			got = append(got, disk.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestDerivedMACs(t *testing.T) {
	macs := func(instances string) (all []string) {
		for _, instance := range build(t, "networks: {default: {}, lan: {multus: lan}}, instances: {"+instances+"}") {
			for _, card := range instance.Domain.Devices.Interfaces {
				all = append(all, card.MacAddress)
			}
		}
		return all
	}
	const one = "one: {networks: {lan: {address: 192.0.2.1/24}}}"
	const two = "two: {networks: {lan: {address: 192.0.2.2/24}}}"
	both := macs(one + ", " + two)
	if len(slices.Compact(slices.Sorted(slices.Values(both)))) != 4 {
		t.Fatalf("four NICs have %q", both)
	}
	for _, text := range both {
		if mac, err := net.ParseMAC(text); err != nil || mac[0]&3 != 2 {
			t.Errorf("%q is no locally administered unicast address", text)
		}
	}
	if alone := macs(two); !slices.Equal(alone, both[2:]) {
		t.Errorf("removing another VM changes %q to %q", both[2:], alone)
	}
	if got := macs("dhcp: {}"); !slices.Equal(got, []string{"", ""}) {
		t.Errorf("without static addresses the cluster picks, yet got %q", got)
	}
}
