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

// mapped are VMs, spelt as import spells them, that must come back from their own manifests word for word.
// Between them they set every field that is not in unmapped.
var mapped = map[string]string{
	"machine": `
cpu: {sockets: 2, cores: 3, threads: 2}
memoryAsRequest: true
firmware: {boot: efi, tpm: true, persistent: true, uuid: 5d307ca9-b3ef-428c-8861-06e72d69f223}
gpus: [{name: card, deviceName: example.com/gpu}]
architecture: amd64
machineType: q35
rng: true
networkMultiqueue: true
hostname: guest` + protected,
	"windows": `{os: windows, firmware: {boot: secure, tpm: true}, sysprep: {secret: answers}}`,
	"instance type": `
memory: null
instancetype: {name: big, kind: VirtualMachineInstancetype}
preference: {inferFromVolume: rootdisk}`,
	"scheduling": `
runStrategy: Manual
evictionStrategy: None
terminationGracePeriodSeconds: 5
readinessProbe: {tcpSocket: {port: 22}}
livenessProbe: {tcpSocket: {port: 23}}
nodeSelector: {rack: a}
tolerations: [{key: gpu, operator: Exists}]`,
	"metadata": `
labels: {both: a}
annotations: {both: b}
vmMetadata: {labels: {outer: c}, annotations: {outer: d}}
templateMetadata: {labels: {inner: e}, annotations: {inner: f}}`,
	"new disks": `
disk: {name: os, size: 20Gi, storageClass: fast, accessMode: ReadWriteOnce, volumeMode: Block, api: pvc, bootOrder: 1}
disks:
  data: {image: centos, size: 5Gi, dataVolume: kept, owned: true, bus: scsi, serial: D1}` + protected,
	"existing disks": `
disks:
  a: {claim: old, order: 1}
  b: {containerDisk: example.com/tools, cdrom: true}
  c: {configMap: settings}
  d: {secret: keys}
  e: {dataVolume: shared, external: true}`,
	"networks": `
networks:
  default: {binding: bridge, model: e1000e}
  lan: {multus: lan, mac: "02:00:00:00:00:01", bootOrder: 1}
  backup: {multus: backup, order: 1}`,
	"service": `
networks: {default: {}}
labels: {app: web}
service: {name: front, type: NodePort, selector: {app: web}, annotations: {team: web}}
ports:
  dns: {port: 53, targetPort: 5353, protocol: UDP, nodePort: 30053}
  web: {port: 443, route: {name: www, host: shop.example.com, path: /shop, tls: reencrypt}}`,
	"headless service": `
networks: {default: {}}
labels: {app: web}
service: {headless: true, selector: {app: web}}
ports: {ssh: 22}`,
	"first boot as text": `
userData: "#!/bin/sh\n"
networkData: '{"links": []}'
cloudInitDisk: {name: seed, type: configDrive, bus: sata, order: 0}
disks: {data: {claim: old, order: 1}}`,
	"first boot by name": `
cloudInitSecret: boot
networkDataSecret: addresses
sshKeysSecret: keys
passwordSecret: passwords
sysprep: {configMap: answers}`,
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

// unmapped are the fields that import never writes. The VM sets the field, to show that this is still so.
var unmapped = map[string]struct{ why, vm string }{
	"VM.count":         {"each VM is imported as an entry of its own", `count: 2`},
	"VM.instances":     {"each VM is imported as an entry of its own", `instances: {b: {}}`},
	"VM.spread":        {"it is for groups, which import does not make", `{count: 2, spread: zone}`},
	"VM.formerly":      {"it comes back as the names and UUID that it gave", `formerly: b`},
	"VM.retired":       {"only its disks are there to import", `retired: true`},
	"Disk.growTo":      {"a claim's size does not tell the disk's, so import says to write it", `disk: {size: 20Gi, growTo: 30Gi}`},
	"VM.liveMigration": {"it comes back as evictionStrategy", `liveMigration: true`},
	"VM.sshKeys":       {"they come back as sshKeysSecret and the Secret", `sshKeys: [` + publicKey + `]`},
	"VM.cloudInit":     {"userData keeps the text byte for byte", `cloudInit: {timezone: UTC}`},
	"VM.cloudInitFile": {"import writes no files, so it is userData", `cloudInitFile: boot.sh`},
	"Sysprep.file":     {"import writes no files, so it is a Secret", `sysprep: {file: answers.xml}`},
	"Network.address":  {"networkData keeps the text byte for byte", staticNIC},
	"Network.gateway":  {"networkData keeps the text byte for byte", staticNIC},
	"Network.dns":      {"networkData keeps the text byte for byte", staticNIC},
	"Disk.retain":      {"import never gives up a disk's protection", `disk: {size: 20Gi, retain: false}`},
	"Route.destinationCAFile": {"import writes no files, so it is a patch",
		`{networks: {default: {}}, ports: {web: {port: 443, route: {tls: reencrypt, destinationCAFile: ca.pem}}}}`},
}

func TestEveryVMFieldIsImported(t *testing.T) {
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

// roundTrip renders a VM, imports the manifests, and returns the entries of vms with defaults applied.
func roundTrip(t *testing.T, name string, vm draft.Fields) (vms []draft.Fields) {
	t.Helper()
	t.Chdir(t.TempDir())
	for file, text := range map[string]string{
		"boot.sh": "#!/bin/sh\n", "answers.xml": `<unattend xmlns="urn:schemas-microsoft-com:unattend"/>`,
		"ca.pem": "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n",
	} {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	source := &draft.Spec{Kind: spec.KindWorkload, Name: "shop", Body: draft.Fields{"vms": draft.Fields{"a": vm}}}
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
	specs, _ := Import(manifest.Read([]string{"-"}, &stream, &diags).Objects, Options{}, &diags)
	if len(specs) != 1 || diags.HasErrors() {
		t.Fatalf("%s is imported as %d specs, with %v", name, len(specs), diags.Sorted())
	}
	text, err := specs[0].Text()
	if err != nil {
		t.Fatal(err)
	}
	body := draft.Map(parse(t, text), "spec")
	for key := range draft.Map(body, "vms") {
		entry := maps.Clone(draft.Map(body, "defaults"))
		maps.Copy(entry, draft.Map(body, "vms", key))
		vms = append(vms, entry)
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
