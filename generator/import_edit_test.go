package generator_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

func importFixture(t *testing.T, name string) (specs []byte) {
	t.Helper()
	var out bytes.Buffer
	_, diagnostics := generator.Import(&out, []string{"../fixtures/" + name + "/input.yaml"}, generator.ImportOptions{})
	if diagnostics.HasErrors() {
		t.Fatal(lines(diagnostics))
	}
	return out.Bytes()
}

// Unlike survivors, this compares the text, in which `acpi: {}` differs from no acpi.
func TestImportKeepsTheSpellingWithoutPatches(t *testing.T) {
	domainsOf := func(stream []byte) map[string]any {
		domains := map[string]any{}
		for _, o := range decodeStream(bytes.NewReader(stream)) {
			if domain, isVM, _ := unstructured.NestedMap(o.Object, "spec", "template", "spec", "domain"); isVM {
				if resources, _ := domain["resources"].(map[string]any); len(resources) == 0 {
					delete(domain, "resources")
				}
				domains[o.GetName()] = domain
			}
		}
		return domains
	}
	for _, name := range []string{"import-migrated", "import-console"} {
		source, err := os.ReadFile("../fixtures/" + name + "/input.yaml")
		must(t, err)
		specs, want := importFixture(t, name), domainsOf(source)
		if got := withoutPatches(specs); got != len(want) || got == 0 {
			t.Errorf("%s: %d of %d VMs need no patch:\n%s", name, got, len(want), specs)
		}
		if diff := cmp.Diff(want, domainsOf([]byte(mustRender(t, string(specs))))); diff != "" {
			t.Errorf("%s (-source +rendered):\n%s", name, diff)
		}
	}
}

func TestEditsToAnImportedVMDoWhatTheySay(t *testing.T) {
	for _, c := range []struct{ fixture, vm, edit, want string }{
		{"import-console", "web", "memory: 8Gi", "guest 8Gi, request 8Gi, type , disks rootdisk cloudinitdisk"},
		{"import-console", "till", "memory: 6Gi", "guest <nil>, request 6Gi, type , disks rootdisk installation-cdrom windows-drivers-disk"},
		{
			"import-console", "web", "instancetype: u1.xlarge, memory: null, cpu: null",
			"guest <nil>, request 0, type u1.xlarge, disks rootdisk cloudinitdisk",
		},
		{"import-console", "desk", "instancetype: u1.xlarge", "guest <nil>, request 0, type u1.xlarge, disks sysprep"},
		// The root disk gets an entry, or KubeVirt would put it after the blank disk, and boot from that.
		{"import-console", "desk", "disks: {data: {size: 9Gi}}", "guest <nil>, request 0, type u1.large, disks sysprep rootdisk data"},
		{"import-console", "desk", "disk: {bus: scsi}", "guest <nil>, request 0, type u1.large, disks sysprep rootdisk"},
		{"import-console", "till", "disks: {installation-cdrom: null}", "guest <nil>, request 4Gi, type , disks rootdisk windows-drivers-disk"},
		{"import-migrated", "ledger", "disks: {data: {size: 9Gi}}", "guest 8Gi, request 0, type , disks vol-0 vol-1 vol-2 vol-3 data"},
	} {
		first, _, _ := bytes.Cut(importFixture(t, c.fixture), []byte("\n---\n"))
		spec, err := yaml.YAMLToJSON(first)
		must(t, err)
		edit, err := yaml.YAMLToJSON(fmt.Appendf(nil, "spec: {vms: {%s: {%s}}}", c.vm, c.edit))
		must(t, err)
		spec, err = jsonpatch.MergePatch(spec, edit)
		must(t, err)
		vm := ofKind[kubevirtv1.VirtualMachine](decodeStream(strings.NewReader(mustRender(t, string(spec)))), "VirtualMachine")[c.vm]
		if got := sizeAndDisks(vm); got != c.want {
			t.Errorf("%s with %s:\n got %s\nwant %s", c.vm, c.edit, got, c.want)
		}
	}
}

func sizeAndDisks(vm *kubevirtv1.VirtualMachine) string {
	domain, guest, instancetype := vm.Spec.Template.Spec.Domain, "<nil>", ""
	if domain.Memory != nil {
		guest = domain.Memory.Guest.String()
	}
	if vm.Spec.Instancetype != nil {
		instancetype = vm.Spec.Instancetype.Name
	}
	var disks []string
	for _, disk := range domain.Devices.Disks {
		disks = append(disks, disk.Name)
	}
	return fmt.Sprintf("guest %s, request %s, type %s, disks %s",
		guest, domain.Resources.Requests.Memory(), instancetype, strings.Join(disks, " "))
}

// manifestWith is a VM whose body and template have these fields too.
func manifestWith(body, template string) string {
	return "apiVersion: kubevirt.io/v1\nkind: VirtualMachine\nmetadata: {name: a, namespace: shop}\n" +
		"spec: {runStrategy: Halted, " + body + " template: {spec: {" + template + "}}}\n"
}

func importText(manifests string) (specs string, diagnostics generator.Diagnostics) {
	var out strings.Builder
	_, diagnostics = generator.Import(&out, []string{"-"}, generator.ImportOptions{Stdin: strings.NewReader(manifests)})
	return out.String(), diagnostics
}

func TestANICAddedToAnImportedVMComesLast(t *testing.T) {
	specs, _ := importText(manifestWith("", `domain: {memory: {guest: 1Gi}, devices: {interfaces: [{name: net-0, bridge: {}}]}},
  networks: [{name: net-0, multus: {networkName: lan}}]`))
	for _, nic := range []string{"backup: {multus: b}", "default: {}"} {
		edited := strings.Replace(specs, "networks: {", "networks: {"+nic+", ", 1)
		vm := ofKind[kubevirtv1.VirtualMachine](decodeStream(strings.NewReader(mustRender(t, edited))), "VirtualMachine")["a"]
		if cards := vm.Spec.Template.Spec.Domain.Devices.Interfaces; len(cards) != 2 || cards[0].Name != "net-0" {
			t.Errorf("with %s the NICs are %+v", nic, cards)
		}
	}
}

func TestPlanSaysWhenAFirstNICReplacesKubeVirtsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	specs, _ := importText(manifestWith("", "domain: {memory: {guest: 1Gi}, devices: {}}"))
	writeFiles(t, ".", map[string]string{"old.yaml": specs})
	for nics, isLost := range map[string]bool{"lan: {multus: lan}": true, "lan: {multus: lan}, default: {binding: auto}": false} {
		edited := strings.Replace(specs, "adopted: true", "adopted: true\n      networks: {"+nics+"}", 1)
		changes, diagnostics := generator.Plan("old.yaml", "-", generator.Options{Stdin: strings.NewReader(edited)})
		if len(changes) == 0 || strings.Contains(fmt.Sprint(changes), "off the pod network") != isLost {
			t.Errorf("with %s: %v\n%s", nics, changes, lines(diagnostics))
		}
	}
}

func TestAnotherVMNameNeedsConsent(t *testing.T) {
	t.Chdir(t.TempDir())
	specs, _ := importText(strings.Replace(manifestWith("", "domain: {memory: {guest: 1Gi}, devices: {}}"), "name: a,", "name: a.example.com,", 1))
	writeFiles(t, ".", map[string]string{"old.yaml": specs})
	edited := strings.Replace(specs, "vmName: a.", "vmName: b.", 1)
	changes, diagnostics := generator.Plan("old.yaml", "-", generator.Options{Stdin: strings.NewReader(edited)})
	if len(changes) == 0 || !changes[0].NeedsConsent() || changes[0].Name != "a.example.com" {
		t.Errorf("%v\n%s", changes, lines(diagnostics))
	}
}

func TestImportLeavesOutRevisions(t *testing.T) {
	specs, _ := importText(manifestWith(
		"instancetype: {name: u1.small, revisionName: copy-1}, preference: {name: fedora, revisionName: copy-2},", "domain: {devices: {}}"))
	if rendered := mustRender(t, specs); strings.Contains(rendered, "revisionName") || !strings.Contains(rendered, "u1.small") {
		t.Error(rendered)
	}
}

func TestImportNamesAnOldAPIVersion(t *testing.T) {
	_, diagnostics := importText(strings.Replace(manifestWith("", "domain: {devices: {}}"), "/v1", "/v1alpha2", 1))
	if got := lines(diagnostics); !diagnostics.HasErrors() || !strings.Contains(got, "API version kubevirt.io/v1alpha2") {
		t.Error(got)
	}
}

func TestADiskLeftToAPatchIsNotInTheOrder(t *testing.T) {
	const vm = `
apiVersion: kubevirt.io/v1
kind: VirtualMachine
metadata: {name: a, namespace: shop}
spec:
  runStrategy: Halted
  template:
    spec:
      domain: {memory: {guest: 1Gi}, devices: {disks: [{name: os}, {name: scripts}]}}
      volumes: [{name: scripts, configMap: {name: SET_BY_KUSTOMIZE}}, {name: os, containerDisk: {image: example.com/os}}]`
	specs, _ := importText(vm)
	diagnostics := generator.Render(io.Discard, []string{"-"}, generator.Options{Stdin: strings.NewReader(specs)})
	if len(diagnostics) > 0 || !strings.Contains(specs, "SET_BY_KUSTOMIZE") {
		t.Errorf("%s\n%s", lines(diagnostics), specs)
	}
}
