package machineapi

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"
)

// edits are merged into the providerSpec of a golden MachineSet, one at a time. The test also removes each of its fields.
var edits = map[string][]string{
	"install-azure/want/rendered/lab/manifest/*/*-batch-eastus2.yaml": {
		`{zone: 1}`, `{vnet: null, subnet: null}`, `{image: {sku: null}}`, `{image: {resourceID: /a}}`, `{newer: true}`,
		`{osDisk: {diskSizeGB: 32767}}`, `{osDisk: {diskSizeGB: 32768}}`, `{osDisk: {diskSizeGB: null, diskSizeGb: 64}}`,
		`{osDisk: {diskSettings: {ephemeralStorageLocation: Local}}}`, `{publicIP: maybe}`,
		`{osDisk: {diskSettings: {ephemeralStorageLocation: Local}, cachingType: ReadOnly}}`,
	},
	"install-gcp/want/rendered/lab/manifest/*/*-t4-a.yaml": {
		`{zone: us-east1-b}`, `{provisioningModel: Spot}`, `{onHostMaintenance: Migrate}`, `{machineType: a2-highgpu-1g}`,
		`{machineType: n2-standard-4}`, `{gpus: [{type: nvidia-tesla-a100}]}`, `{gpus: [{count: 1}]}`, `{gpus: [{type: a}, {type: b}]}`,
		`{disks: [{boot: true}]}`, `{disks: [{sizeGb: 15}]}`, `{disks: [{sizeGb: 65536}]}`, `{disks: [{sizeGb: 65537}]}`,
		`{disks: [{type: pd-extreme}]}`, `{networkInterfaces: [{network: a}]}`, `{serviceAccounts: [{email: a}]}`,
		`{serviceAccounts: [{email: a, scopes: [a]}, {email: b, scopes: [a]}]}`,
	},
	"install-vsphere/want/rendered/lab/manifest/*/*-infra.yaml": {
		`{numCPUs: 1}`, `{workspace: {server: null}}`, `{workspace: {folder: lab}}`, `{workspace: {folder: null, datacenter: null}}`,
		`{network: {devices: [{}]}}`, `{network: {devices: [` + strings.Repeat(`{networkName: a}, `, 11) + `]}}`, `{tagIDs: [team]}`,
		`{tagIDs: ["urn:vmomi:InventoryServiceTag:5736bf56-49f5-4667-b38c-b97e09dc9578:GLOBAL"]}`,
	},
}

// TestCheckRefusesWhatTheWebhooksRefuse gives both each edited MachineSet, virtwave as one under resources.
func TestCheckRefusesWhatTheWebhooksRefuse(t *testing.T) {
	clusters, refused, total := newClusters(t), 0, 0
	for pattern, own := range edits {
		files, _ := filepath.Glob(filepath.Join(fixtures, pattern))
		if len(files) != 1 {
			t.Fatalf("%s matches %v", pattern, files)
		}
		golden := readSet(t, files[0])
		provider := providerOf(t, golden)
		for _, field := range slices.Sorted(maps.Keys(provider)) {
			if field != "kind" {
				own = append(own, "{"+field+": null}")
			}
		}
		for _, edit := range own {
			set := edited(t, golden, edit)
			refusal, said := clusters[provider["kind"].(string)].create(t, set).refusal, check(t, set)
			if (refusal != "") != (said != "") {
				t.Errorf("%s with %s:\nthe webhooks say: %s\nvirtwave says: %s", provider["kind"], edit, refusal, said)
			}
			if total++; refusal != "" {
				refused++
			}
		}
	}
	if refused == 0 || refused == total {
		t.Errorf("the webhooks refuse %d of %d", refused, total)
	}
	t.Logf("the webhooks refuse %d of %d", refused, total)
}

func edited(t *testing.T, set []byte, edit string) []byte {
	t.Helper()
	patch, err := yaml.YAMLToJSON([]byte("{metadata: {annotations: null}, spec: {template: {spec: {providerSpec: {value: " + edit + "}}}}}"))
	must(t, err)
	set, err = jsonpatch.MergePatch(set, patch)
	must(t, err)
	return set
}

// check returns what virtwave says of a MachineSet if it refuses it, and else "".
func check(t *testing.T, set []byte) string {
	t.Helper()
	command := exec.Command("virtwave", "check", "-")
	command.Stdin = strings.NewReader(fmt.Sprintf(`{apiVersion: virtwave.dev/v1alpha1, kind: Cluster, metadata: {name: lab},
  spec: {version: "4.20", platform: {none: {}}, resources: [%s]}}`, set))
	said, err := command.CombinedOutput()
	if err == nil {
		return ""
	}
	if !strings.Contains(string(said), "[invalid-object]") {
		t.Fatalf("virtwave check: %v\n%s", err, said)
	}
	return string(said)
}
