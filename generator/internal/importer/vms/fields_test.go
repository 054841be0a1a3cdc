package vms

import (
	"bytes"
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// mappings are VMs, spelt as import spells them, that must come back from their own manifests word for word.
// Between them they set every field that has no exemption.
type mappings map[string]string

var mappedEntries = mappings{
	"patches": `patches: [{target: {kind: DataVolume, name: a-root}, patch: {spec: {priorityClassName: high}}}]`,
}

const (
	// protected is what rendering adds to a VM that holds data, and import then keeps.
	protected = `
vmMetadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false`
	staticNIC = `networks: {lan: {multus: lan, address: 192.0.2.10/24, gateway: 192.0.2.1, dns: 192.0.2.2}}`
	publicKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
)

// exemptions are the fields that import never writes. The VM sets the field, to show that this is still so.
type exemptions map[string]struct{ why, vm string }

var unmappedEntries = exemptions{
	"VM.count":     {"each VM is imported as an entry of its own", `count: 2`},
	"VM.instances": {"each VM is imported as an entry of its own", `instances: {b: {}}`},
	"VM.vars":      {"they come back filled in", `{vars: {a: b}, hostname: "${vars.a}"}`},
	"VM.formerly":  {"it comes back as the names and UUID that it gave", `formerly: b`},
	"VM.retired":   {"only its disks are there to import", `retired: true`},
}

func TestEveryVMFieldIsImported(t *testing.T) {
	mapped := joined(mappedEntries, mappedMachines, mappedNetworks)
	unmapped := joined(unmappedEntries, unmappedMachines, unmappedNetworks)
	declared, imported := map[string]bool{}, map[string]bool{}
	addDeclared(declared, reflect.TypeFor[spec.VM]())
	for name, text := range mapped {
		want := vmWith(t, text)
		got := roundTrip(t, name, want)
		if diff := cmp.Diff([]draft.Fields{want}, got); diff != "" {
			t.Errorf("%s does not come back as written (-want +got):\n%s", name, diff)
		}
		maps.Copy(imported, fieldsIn(got...))
	}
	for field, exemption := range unmapped {
		vm := vmWith(t, exemption.vm)
		switch {
		case !declared[field] || !fieldsIn(vm)[field]:
			t.Errorf("%s is in unmapped, but it is no field, or its VM does not set it", field)
		case imported[field] || fieldsIn(roundTrip(t, field, vm)...)[field]:
			t.Errorf("import writes %s, though unmapped says: %s; move it to mapped", field, exemption.why)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(declared)) {
		if _, isExempt := unmapped[field]; !imported[field] && !isExempt {
			t.Errorf("import never writes %s; map it and set it in mapped, or say why not in unmapped", field)
		}
	}
}

func joined[M ~map[string]V, V any](tables ...M) M {
	all := M{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

// vmWith lays the fields over those of a minimal VM. A null removes one.
func vmWith(t *testing.T, fields string) (vm draft.Fields) {
	t.Helper()
	const minimal = `{adopted: true, image: fedora, disk: {size: 20Gi}, memory: 2Gi, runStrategy: Halted}`
	vm = parse(t, []byte(minimal))
	maps.Copy(vm, parse(t, []byte(fields)))
	maps.DeleteFunc(vm, func(_ string, value any) bool { return value == nil })
	return vm
}

func parse(t *testing.T, text []byte) (fields draft.Fields) {
	t.Helper()
	if err := yaml.Unmarshal(text, &fields); err != nil {
		t.Fatalf("%s in:\n%s", err, text)
	}
	return fields
}

// roundTrip renders a VM, imports the manifests, and returns the entries of vms.
func roundTrip(t *testing.T, name string, vm draft.Fields) (vms []draft.Fields) {
	t.Helper()
	t.Chdir(t.TempDir())
	for file, text := range map[string]string{
		"boot.sh": "#!/bin/sh\n", "answers.xml": `<unattend xmlns="urn:schemas-microsoft-com:unattend"/>`,
		"cluster.yaml": "apiVersion: virtwave.dev/v1alpha1\nkind: Cluster\nmetadata: {name: c}\n" +
			"spec: {managed: false, version: '4.20', vmNetworks: {lan: {multus: default/lan}}}",
		"ca.pem": "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n",
	} {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	source := &draft.Spec{Kind: spec.KindWorkload, Name: "shop", Body: draft.Fields{"vms": draft.Fields{"a": vm}}}
	if fieldsIn(vm)["Network.network"] {
		source.Body["cluster"] = "cluster.yaml"
	}
	trial := draft.Try(source)
	if len(trial.Errors) > 0 {
		t.Errorf("%s does not render: %s: %s", name, trial.Errors[0].Path, trial.Errors[0].Message)
		return nil
	}
	var stream bytes.Buffer
	if err := output.Stream(&stream, trial.Bundles[source].Objects, nil); err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	specs, _ := Import(manifest.Read([]string{"-"}, &stream, &diags).Objects, Options{}, &draft.Trials{}, &diags)
	if len(specs) != 1 || diags.HasErrors() {
		t.Fatalf("%s is imported as %d specs, with %v", name, len(specs), diags.Sorted())
	}
	text, err := specs[0].Text()
	if err != nil {
		t.Fatal(err)
	}
	body := draft.Map(parse(t, text), "spec")
	for key := range draft.Map(body, "vms") {
		vms = append(vms, draft.Map(body, "vms", key))
	}
	return vms
}

// isOurs is false for Kubernetes' and KubeVirt's types, which are copied whole.
func isOurs(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() == reflect.TypeFor[spec.VM]().PkgPath()
}

// addDeclared adds, as Type.key, each field that can be written in or below a type.
func addDeclared(fields map[string]bool, t reflect.Type) {
	switch {
	case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, t.Kind()):
		addDeclared(fields, t.Elem())
	case isOurs(t):
		shape := document.ShapeOf(t)
		for _, field := range shape.Fields {
			if name := t.Name() + "." + field.Key; !fields[name] {
				fields[name] = true
				addDeclared(fields, field.Type)
			}
		}
		for _, form := range []*document.Field{shape.ListForm, shape.MapForm} {
			if form != nil {
				addDeclared(fields, form.Type)
			}
		}
	}
}

// fieldsIn names, as addDeclared does, the fields that the VMs set.
func fieldsIn(vms ...draft.Fields) map[string]bool {
	fields := map[string]bool{}
	for _, vm := range vms {
		addWritten(fields, reflect.TypeFor[spec.VM](), vm)
	}
	return fields
}

func addWritten(fields map[string]bool, t reflect.Type, value any) {
	items, isList := value.([]any)
	entries, _ := value.(draft.Fields)
	switch {
	case t.Kind() == reflect.Pointer:
		addWritten(fields, t.Elem(), value)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		for _, item := range slices.AppendSeq(items, maps.Values(entries)) {
			addWritten(fields, t.Elem(), item)
		}
	case isOurs(t) && isList:
		addWritten(fields, document.ShapeOf(t).ListForm.Type, value)
	case isOurs(t):
		for _, field := range document.ShapeOf(t).Fields {
			if entry, isSet := entries[field.Key]; isSet {
				fields[t.Name()+"."+field.Key] = true
				addWritten(fields, field.Type, entry)
			}
		}
	}
}
