package generator_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/verify"
)

const sshKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFi1Ivw4+4xAzXl53Qnf9wguURmmoRULlAZDa5/8t9l6 ops@example.com"

type fields = map[string]any

// awkwardTexts would each become something else if written into YAML carelessly.
var awkwardTexts = []string{
	"no", "On", "~", "null", "0644", "0x1F", "1e3", "1_000", "12:30:45", "52:54:00:00:00:50", "2024-01-01", ".inf", "", " padded ", "a: b", "# c", "- d",
	"*e", "&f", "!g", "{h}", "<<", "=", "it's \"quoted\"", "two\nlines", "\n first empty", "trailing \n\n", "\ttab\n", "---", "é東京🙂", "\u2028x\n", "$(id) `id` %s",
}

// specMaker invents valid specs.
type specMaker struct {
	*rand.Rand
	hosts int
}

func (m *specMaker) pick(choices ...any) any { return choices[m.IntN(len(choices))] }

// some keeps about half of the fields, and returns them along with the required ones.
func (m *specMaker) some(required fields, optional ...any) fields {
	for i := 0; i < len(optional); i += 2 {
		if m.IntN(2) == 0 {
			required[optional[i].(string)] = optional[i+1]
		}
	}
	return required
}

func (m *specMaker) image() any {
	return m.pick("fedora", "https://example.com/a.img", "docker://example.com/os:1", "datasource://images/os", "pvc://other/disk", "snapshot://other/disk")
}

func (m *specMaker) disk() any {
	return m.pick(
		m.some(fields{"size": "5Gi"}, "image", m.image(), "owned", true, "retain", false, "bus", "scsi", "order", m.IntN(3), "storageClass", "fast"),
		fields{"containerDisk": "example.com/iso:1", "cdrom": true},
	)
}

func (m *specMaker) vm(text string) fields {
	vm := m.some(fields{"image": m.image(), "annotations": fields{"note": text}, "cloudInit": fields{"final_message": text}},
		"disks", m.some(fields{}, "a", m.disk(), "b", m.disk()), "disk", m.some(fields{}, "size", "50Gi", "owned", true, "name", "system"),
		"os", "windows", "liveMigration", true, "sshKeys", []any{sshKey}, "spread", "zone", "labels", fields{"team": "y"},
		"firmware", m.some(fields{}, "boot", m.pick("bios", "efi", "secure"), "tpm", true), "cloudInitDisk", fields{"type": "configDrive", "order": 1},
		"ports", m.some(fields{"ssh": 22}, "web", fields{"port": 80, "targetPort": 8080, "route": m.pick(true, false, fields{"tls": "passthrough"})}),
		"service", m.pick(fields{"headless": true}, fields{"type": "LoadBalancer"}), "readinessProbe", fields{"tcpSocket": fields{"port": 22}},
		"networks", m.some(fields{"pod": fields{}}, "lan", fields{"multus": "infra/lan"}))
	if m.IntN(3) == 0 {
		vm["instancetype"] = "u1.large"
	}
	switch m.IntN(3) {
	case 0:
		vm["count"] = 1 + m.IntN(3)
	case 1:
		m.hosts++
		static := fields{"pod": fields{}, "wan": fields{"multus": "wan", "address": fmt.Sprintf("192.0.2.%d/24", m.hosts), "gateway": "192.0.2.254"}}
		vm["instances"] = fields{"01": fields{"networks": static}, "b": m.some(fields{}, "ports", fields{"own": fields{"port": 9000, "route": true}})}
	}
	// A config drive cannot carry the instances' static addresses.
	if vm["instances"] != nil && vm["cloudInitDisk"] != nil {
		vm["cloudInitDisk"] = fields{"order": 1}
	}
	return vm
}

func (m *specMaker) spec(text string) fields {
	body := m.some(fields{"defaults": m.some(fields{"memory": "2Gi"}, "cpu", m.pick(2, fields{"cores": 4})), "vms": m.some(fields{"web": m.vm(text)}, "db", m.vm(text))},
		"namespace", "retail", "createNamespace", false,
		"gitops", m.some(fields{"repoURL": "https://git.example.com/a.git", "path": "a"}, "layout", m.pick("per-vm", "single"), "delivery", "plugin", "autoSync", false))
	return fields{"apiVersion": "virtwave.dev/v1alpha1", "kind": "Workload", "metadata": fields{"name": "shop"}, "spec": body}
}

// shuffled writes JSON with every mapping's keys in a random order.
func (m *specMaker) shuffled(t *testing.T, value any) string {
	mapping, ok := value.(fields)
	if !ok {
		encoded, err := json.Marshal(value)
		must(t, err)
		return string(encoded)
	}
	var entries []string
	for key, inner := range mapping {
		entries = append(entries, fmt.Sprintf("%q: %s", key, m.shuffled(t, inner)))
	}
	m.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	return "{" + strings.Join(entries, ", ") + "}"
}

func TestAnyValidSpecRendersSoundObjects(t *testing.T) {
	for seed := range 300 {
		maker := &specMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
		text := awkwardTexts[seed%len(awkwardTexts)]
		spec := maker.spec(text)
		written := maker.shuffled(t, spec)
		stream := mustRender(t, written)
		if mustRender(t, maker.shuffled(t, spec)) != stream {
			t.Fatalf("seed %d: key order matters in %s", seed, written)
		}
		objects := objectsIn(t, stream)
		var refusals diag.List
		for _, object := range objects {
			o := &bundle.Object{Body: &unstructured.Unstructured{Object: object}, Origin: diag.Location{}}
			verify.Object(o, true, &refusals)
			if got, ok := textIn(t, o, object); ok && got != text {
				t.Errorf("seed %d: %q became %q in %s", seed, text, got, o.ID())
			}
		}
		if found, unresolved := refusals.Sorted(), unresolvedIn(t, objects); len(found)+len(unresolved) > 0 {
			t.Fatalf("seed %d: %v %v in %s", seed, found, unresolved, written)
		}
	}
}

// unresolvedIn lists the references that lead to none of the objects. It shares no code with the product's own check.
func unresolvedIn(t *testing.T, objects map[string]fields) (unresolved []string) {
	for key, object := range objects {
		kind, rest, _ := strings.Cut(key, "/")
		namespace, _, _ := strings.Cut(rest, "/")
		owned := valuesAt(object, "spec.dataVolumeTemplates.metadata.name")
		for path, wanted := range references[kind] {
			for _, name := range valuesAt(object, path) {
				if objects[fmt.Sprint(wanted, "/", namespace, "/", name)] == nil && !slices.Contains(owned, name) {
					unresolved = append(unresolved, key+" "+path)
				}
			}
		}
		switch kind {
		case "Route":
			service := objects[fmt.Sprint("Service/", namespace, "/", valuesAt(object, "spec.to.name")[0])]
			if !slices.Contains(valuesAt(service, "spec.ports.name"), valuesAt(object, "spec.port.targetPort")[0]) {
				unresolved = append(unresolved, key+" spec.port")
			}
		case "Service":
			selector, _, err := unstructured.NestedStringMap(object, "spec", "selector")
			must(t, err)
			if !slices.ContainsFunc(slices.Collect(maps.Values(objects)), func(vm fields) bool {
				template, _, _ := unstructured.NestedStringMap(vm, "spec", "template", "metadata", "labels")
				return len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(template))
			}) {
				unresolved = append(unresolved, key+" spec.selector")
			}
		}
	}
	return unresolved
}

// references gives the kind that each field names.
var references = map[string]map[string]string{
	"Route": {"spec.to.name": "Service"},
	"VirtualMachine": {
		"spec.template.spec.volumes.dataVolume.name":                                 "DataVolume",
		"spec.template.spec.volumes.cloudInitNoCloud.secretRef.name":                 "Secret",
		"spec.template.spec.volumes.cloudInitNoCloud.networkDataSecretRef.name":      "Secret",
		"spec.template.spec.volumes.cloudInitConfigDrive.secretRef.name":             "Secret",
		"spec.template.spec.volumes.cloudInitConfigDrive.networkDataSecretRef.name":  "Secret",
		"spec.template.spec.accessCredentials.sshPublicKey.source.secret.secretName": "Secret",
	},
}

// valuesAt follows a dotted path through every item of the lists on its way.
func valuesAt(value any, path string) (found []any) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			found = append(found, valuesAt(item, path)...)
		}
	case fields:
		key, rest, _ := strings.Cut(path, ".")
		return valuesAt(value[key], rest)
	default:
		return []any{value}
	}
	return found
}

// textIn reads back the text that specMaker put into a VM and its cloud-config.
func textIn(t *testing.T, o *bundle.Object, object fields) (any, bool) {
	if o.ID().Is(kube.VirtualMachine) {
		return o.Body.GetAnnotations()["note"], true
	}
	encoded, ok, _ := unstructured.NestedString(object, "data", "userData")
	userData, err := base64.StdEncoding.DecodeString(encoded)
	must(t, err)
	var config fields
	must(t, yaml.Unmarshal(userData, &config))
	return config["final_message"], ok
}
