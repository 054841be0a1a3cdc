package generator_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

func TestImportGivesMachineSetsBack(t *testing.T) {
	for _, name := range []string{"aws", "azure", "gcp", "vsphere"} {
		text, err := os.ReadFile("../fixtures/import-" + name + "/input.yaml")
		must(t, err)
		if specs := importMachineSets(t, name, text); strings.Contains(specs, "HUSH") {
			t.Errorf("%s: a secret is in\n%s", name, specs)
		}
	}
}

// What a pool renders is said in a pool's own fields again, with no patch.
func TestRenderedPoolsAreImportedAsPools(t *testing.T) {
	for _, name := range []string{"azure", "gcp", "vsphere"} {
		var stream bytes.Buffer
		if diagnostics := generator.Render(&stream, []string{"../examples/" + name}, generator.Options{Select: "machines"}); diagnostics.HasErrors() {
			t.Fatal(lines(diagnostics))
		}
		if specs := importMachineSets(t, name, stream.Bytes()); strings.Contains(specs, "patches:") {
			t.Errorf("%s needs more than pools:\n%s", name, specs)
		}
	}
}

func TestImportCorpusOfMachineSets(t *testing.T) {
	corpus := os.Getenv("VIRTWAVE_CORPUS")
	if corpus == "" {
		t.Skip("VIRTWAVE_CORPUS names no folder of manifests")
	}
	count := 0
	for name, text := range readTree(t, corpus) {
		if strings.Contains(text, "MachineProviderSpec") && filepath.Ext(name) == ".yaml" {
			importMachineSets(t, name, []byte(text))
			count++
		}
	}
	if count == 0 {
		t.Errorf("no file under %s has a MachineSet of Azure, GCP or vSphere", corpus)
	}
	t.Logf("%d files", count)
}

// importMachineSets requires that each MachineSet which can be decoded is in a pool, and comes back as it was.
// It shares no code with import's own proof: both sides go through the Machine API's decoder into its types.
func importMachineSets(t *testing.T, name string, source []byte) string {
	t.Helper()
	var specs, stream bytes.Buffer
	_, said := generator.Import(&specs, []string{"-"}, generator.ImportOptions{Stdin: bytes.NewReader(source)})
	if diagnostics := generator.Render(&stream, []string{"-"}, generator.Options{Stdin: bytes.NewReader(specs.Bytes())}); diagnostics.HasErrors() {
		t.Fatalf("%s: %s%s", name, lines(said), lines(diagnostics))
	}
	want, got := machineSetsIn(source), machineSetsIn(stream.Bytes())
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmp.Comparer(resource.Quantity.Equal)); diff != "" || len(want) == 0 {
		t.Errorf("%s: of %d MachineSets (-source +render):\n%s", name, len(want), diff)
	}
	for _, o := range decodeStream(bytes.NewReader(specs.Bytes())) {
		listed, _, _ := unstructured.NestedSlice(o.Object, "spec", "resources")
		if slices.ContainsFunc(listed, func(entry any) bool { return entry.(map[string]any)["kind"] != "MachineHealthCheck" }) {
			t.Errorf("%s: not all is in pools:\n%s", name, &specs)
		}
	}
	return specs.String()
}

// machineSetMeaning is what must not change.
type machineSetMeaning struct {
	Spec     machinev1.MachineSetSpec
	Provider any
	// Scaler is the name and spec of its MachineAutoscaler, which then decides the replicas.
	Scaler []any
}

func machineSetsIn(stream []byte) map[string]machineSetMeaning {
	objects, meanings := decodeStream(bytes.NewReader(stream)), map[string]machineSetMeaning{}
	for name, set := range ofKind[machinev1.MachineSet](objects, "MachineSet") {
		raw := set.Spec.Template.Spec.ProviderSpec.Value.Raw
		var head struct{ Kind string }
		_ = json.Unmarshal(raw, &head)
		meaning := machineSetMeaning{Spec: set.Spec, Provider: map[string]any{
			"AWSMachineProviderConfig": &machinev1.AWSMachineProviderConfig{}, "AzureMachineProviderSpec": &machinev1.AzureMachineProviderSpec{},
			"GCPMachineProviderSpec": &machinev1.GCPMachineProviderSpec{}, "VSphereMachineProviderSpec": &machinev1.VSphereMachineProviderSpec{},
		}[head.Kind]}
		if yaml.Unmarshal(raw, meaning.Provider) != nil {
			continue
		}
		meaning.Spec.Template.Spec.ProviderSpec.Value = nil
		meaning.Spec.AuthoritativeAPI, meaning.Spec.Template.Spec.AuthoritativeAPI = "", ""
		if aws, isAWS := meaning.Provider.(*machinev1.AWSMachineProviderConfig); isAWS {
			// A volume's zero IOPS and empty key mean none, and tags have no order.
			aws.BlockDevices[0].EBS.Iops, aws.BlockDevices[0].EBS.KMSKey.ARN = nil, nil
			slices.SortFunc(aws.Tags, func(a, b machinev1.TagSpecification) int { return strings.Compare(a.Name, b.Name) })
		}
		for _, o := range objects {
			if target, _, _ := unstructured.NestedString(o.Object, "spec", "scaleTargetRef", "name"); target == name {
				meaning.Scaler, meaning.Spec.Replicas = []any{o.GetName(), o.Object["spec"]}, nil
			}
		}
		meanings[name] = meaning
	}
	return meanings
}
