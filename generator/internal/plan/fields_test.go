package plan

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const (
	sshKey  = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGsRTlzxoRH3POkOX6jGTEC3AfJZ6mq1bYd4UObiHu1K"
	onLAN   = "networks: {x: {multus: lan, address: 10.0.0.5/24}}"
	withWeb = "ports: {x: {port: 80, route: true}}"
	withCI  = "cloudInit: {runcmd: [a]}"
	sized   = "disks: {x: {size: 5Gi}}"
	windows = "os: windows"
)

// fieldEdits sets each field of a VM that has the given fields, and says the worst that it does. x is any key of a map.
var fieldEdits = map[string]struct {
	given, value string
	want         Effect
}{
	"count":     {"", "2", Orphan},
	"instances": {"", "{a: {}}", Orphan},
	"formerly":  {"", "other", Orphan},
	"retired":   {"", "true", Outage},
	"adopted":   {"", "true", Manual},
	"image":     {"", "rhel9", NoEffect},
	"patches":   {"", "[{patch: {spec: {template: {spec: {schedulerName: a}}}}}]", Restart},

	"disks.x.name":          {sized, "other", Manual},
	"disks.x.image":         {sized, "rhel9", NoEffect},
	"disks.x.claim":         {"disks: {x: {claim: a}}", "b", Orphan},
	"disks.x.containerDisk": {"disks: {x: {containerDisk: example.com/a}}", "example.com/b", Restart},
	"disks.x.configMap":     {"disks: {x: {configMap: a}}", "b", Restart},
	"disks.x.secret":        {"disks: {x: {secret: a}}", "b", Restart},
	"disks.x.size":          {sized, "6Gi", Manual},
	"disks.x.growTo":        {sized, "6Gi", Update},
	"disks.x.storageClass":  {sized, "fast", Rejected},
	"disks.x.accessMode":    {sized, "ReadWriteMany", Rejected},
	"disks.x.volumeMode":    {sized, "Block", Rejected},
	"disks.x.api":           {"disks: {x: {size: 5Gi, accessMode: ReadWriteOnce}}", "pvc", Rejected},
	"disks.x.dataVolume":    {sized, "other", Orphan},
	"disks.x.external":      {"disks: {x: {dataVolume: a, size: 5Gi}}", "true, size: null", Orphan},
	"disks.x.owned":         {sized, "true", Update},
	"disks.x.retain":        {sized, "false", Update},
	"disks.x.bus":           {sized, "scsi", Restart},
	"disks.x.cdrom":         {"disks: {x: {claim: a}}", "true", Restart},
	"disks.x.serial":        {sized, "s1", Manual},
	"disks.x.bootOrder":     {sized, "2", Manual},
	"disks.x.order":         {"disks: {x: {size: 5Gi}, z: {size: 5Gi}}", "1", Restart},

	"cpu.sockets":                  {"", "2", Restart},
	"cpu.cores":                    {"", "2", Restart},
	"cpu.threads":                  {"", "2", Restart},
	"memory":                       {"", "8Gi", Restart},
	"memoryAsRequest":              {"", "true", Restart},
	"instancetype.name":            {"memory: null, instancetype: {name: u1.small}", "u1.large", Restart},
	"instancetype.kind":            {"memory: null, instancetype: {name: a}", "VirtualMachineInstancetype", Restart},
	"instancetype.inferFromVolume": {"memory: null, instancetype: {name: a}", "rootdisk, name: null", Restart},
	"os":                           {"", "windows", Manual},
	"firmware.boot":                {"", "efi", Manual},
	"firmware.tpm":                 {"", "true", Restart},
	"firmware.persistent":          {"firmware: {boot: efi, tpm: true, persistent: true}", "false", DataLoss},
	"firmware.uuid":                {"", "76a23ad9-91b0-543f-ac59-a9babb267509", Restart},
	"gpus":                         {"", "[example.com/gpu]", Restart},
	"architecture":                 {"", "amd64", Restart},
	"machineType":                  {"", "q35", Restart},
	"rng":                          {"rng: true", "false", Restart},
	"networkMultiqueue":            {"", "true", Restart},
	"hostname":                     {"", "other", Restart},

	"runStrategy":                   {"", "Halted", Update},
	"liveMigration":                 {"", "true", Rejected},
	"evictionStrategy":              {"", "External", Restart},
	"terminationGracePeriodSeconds": {"", "7", Restart},
	"readinessProbe":                {"", "{tcpSocket: {port: 22}}", Restart},
	"livenessProbe":                 {"", "{tcpSocket: {port: 22}}", Restart},
	"nodeSelector":                  {"", "{rack: a}", Update},
	"tolerations":                   {"", "[{key: a, operator: Exists}]", Update},
	"spread":                        {"count: 2", "node", Restart},
	"labels":                        {"", "{a: b}", Restart},
	"annotations":                   {"", "{a: b}", Restart},
	"vmMetadata.labels":             {"", "{a: b}", Update},
	"vmMetadata.annotations":        {"", "{a: b}", Update},

	"networks.x.multus":    {onLAN, "other", Restart},
	"networks.x.binding":   {onLAN, "sriov", Restart},
	"networks.x.mac":       {"networks: {x: {multus: lan}}", "'02:00:00:00:00:01'", Restart},
	"networks.x.model":     {onLAN, "e1000e", Restart},
	"networks.x.order":     {"networks: {x: {multus: a}, z: {multus: b}}", "1", Restart},
	"networks.x.bootOrder": {onLAN, "2", Manual},
	"networks.x.address":   {onLAN, "10.0.0.6/24", NoEffect},
	"networks.x.gateway":   {onLAN, "10.0.0.1", NoEffect},
	"networks.x.dns":       {onLAN, "10.0.0.2", NoEffect},

	"ports.x.port":                    {withWeb, "81", Update},
	"ports.x.targetPort":              {withWeb, "8080", Update},
	"ports.x.protocol":                {"ports: {x: {port: 53}}", "UDP", Update},
	"ports.x.nodePort":                {withWeb + ", service: {type: NodePort}", "30080", Update},
	"ports.x.route.name":              {withWeb, "other", Delete},
	"ports.x.route.host":              {withWeb, "a.example.com", Update},
	"ports.x.route.path":              {withWeb, "/a", Update},
	"ports.x.route.tls":               {withWeb, "passthrough", Update},
	"ports.x.route.destinationCAFile": {"ports: {x: {port: 443, route: {tls: reencrypt}}}", "ca.pem", Update},
	"service.name":                    {withWeb, "other", Delete},
	"service.type":                    {withWeb, "NodePort", Update},
	"service.headless":                {withWeb, "true", Rejected},
	"service.selector":                {withWeb + ", labels: {a: b}", "{a: b}", Update},
	"service.annotations":             {withWeb, "{a: b}", Update},

	"sshKeys":             {"sshKeys: [" + sshKey + " a]", "[" + sshKey + " b]", NoEffect},
	"sshKeysSecret":       {"sshKeysSecret: a", "b", NoEffect},
	"passwordSecret":      {"", "a", Restart},
	"cloudInit":           {withCI, "{runcmd: [b]}", NoEffect},
	"cloudInitFile":       {"cloudInitFile: a.txt", "b.txt", NoEffect},
	"cloudInitSecret":     {"cloudInitSecret: a", "b", NoEffect},
	"userData":            {`userData: "#!/bin/a"`, `"#!/bin/b"`, NoEffect},
	"networkData":         {`networkData: "version: 2"`, `"{version: 1, config: []}"`, NoEffect},
	"networkDataSecret":   {"networkDataSecret: a", "b", NoEffect},
	"cloudInitDisk.name":  {withCI, "other", Restart},
	"cloudInitDisk.type":  {withCI, "configDrive", Restart},
	"cloudInitDisk.bus":   {withCI, "sata", Restart},
	"cloudInitDisk.order": {withCI + ", disk: {order: 2}", "1", Manual},
	"sysprep.file":        {windows + ", sysprep: {file: a.xml}", "b.xml", NoEffect},
	"sysprep.configMap":   {windows + ", sysprep: {configMap: a}", "b", Restart},
	"sysprep.secret":      {windows + ", sysprep: {secret: a}", "b", Restart},
}

// sameAs are the fields that share their type, and so their rules, with another.
var sameAs = map[string]string{"disk": "disks.x", "preference": "instancetype", "templateMetadata": "vmMetadata"}

var namedFiles = map[string]string{
	"a.txt": "#!/bin/a", "b.txt": "#!/bin/b", "a.xml": "<unattend/>", "b.xml": "<unattend><a/></unattend>",
	"ca.pem": "-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----\n",
}

func TestEveryVMFieldHasItsEffect(t *testing.T) {
	fields := fieldsOf(reflect.TypeFor[spec.VM](), "")
	for _, field := range fields {
		if _, isKnown := fieldEdits[field]; !isKnown {
			t.Errorf("%s has no row in fieldEdits; decide what editing it does, and give it a rule in rules_vm.go", field)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(fieldEdits)) {
		t.Run(field, func(t *testing.T) {
			if !slices.Contains(fields, field) {
				t.Fatal("a VM has no such field")
			}
			edit := fieldEdits[field]
			keys := strings.Split(field, ".")
			old := mergeYAML(t, "{image: fedora, memory: 4Gi}", "{"+edit.given+"}")
			now := mergeYAML(t, old, "{"+strings.Join(keys, ": {")+": "+edit.value+strings.Repeat("}", len(keys)))
			changes := planVMs(t, old, now)
			if len(changes) == 0 || changes[0].Effect != edit.want {
				t.Fatalf("want %s first, got %#v", edit.want, changes)
			}
			if !strings.HasPrefix(changes[0].Path+".", "spec.vms.v."+keys[0]+".") && !strings.HasPrefix(changes[0].Path, "spec.vms.v.patches[") {
				t.Errorf("it is blamed on %s", changes[0].Path)
			}
		})
	}
}

// fieldsOf lists the fields of a struct of package spec, with those of the structs below it in their place.
func fieldsOf(t reflect.Type, prefix string) (fields []string) {
	for _, key := range document.ShapeOf(t).Keys() {
		below, name := document.ShapeOf(t).Field(key).Type, prefix+key
		if below.Kind() == reflect.Map && below.Elem().Kind() == reflect.Pointer && key != "instances" {
			below, name = below.Elem(), name+".x"
		}
		if below.Kind() == reflect.Pointer {
			below = below.Elem()
		}
		switch {
		case sameAs[name] != "":
		case below.Kind() == reflect.Struct && below.PkgPath() == t.PkgPath() && len(document.ShapeOf(below).Keys()) > 0:
			fields = append(fields, fieldsOf(below, name+".")...)
		default:
			fields = append(fields, name)
		}
	}
	return fields
}

func mergeYAML(t *testing.T, base, patch string) string {
	t.Helper()
	a, errA := yaml.YAMLToJSON([]byte(base))
	b, errB := yaml.YAMLToJSON([]byte(patch))
	merged, err := jsonpatch.MergePatch(a, b)
	if err != nil || errA != nil || errB != nil {
		t.Fatal(errA, errB, err)
	}
	return string(merged)
}

// planVMs plans the change between two versions of a Workload's only VM, v.
func planVMs(t *testing.T, old, now string) []Change {
	t.Helper()
	const start = "apiVersion: virtwave.dev/v1alpha1\nkind: Workload\nmetadata: {name: a}\nspec:\n  vms:\n    v: "
	dir, files := t.TempDir(), maps.Clone(namedFiles)
	files["old.yaml"], files["new.yaml"] = start+old, start+now
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var diags diag.List
	changes := Paths(filepath.Join(dir, "old.yaml"), filepath.Join(dir, "new.yaml"), Input{}, &diags)
	for _, d := range diags.Sorted() {
		if d.Rule.Severity == diag.Error || d.Rule == diag.DoubtfulBase {
			t.Fatal(d.Path, d.Message)
		}
	}
	return changes
}
