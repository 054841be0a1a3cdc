package machineapi

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	"sigs.k8s.io/yaml"
)

const fixtures = "../../fixtures"

// TestGoldenMachineSetsAreAdmitted wants no warning either, and no default to take the place of what a set says.
func TestGoldenMachineSetsAreAdmitted(t *testing.T) {
	clusters, counts := newClusters(t), map[string]int{}
	must(t, filepath.WalkDir(fixtures, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasPrefix(entry.Name(), "machineset-") {
			return err
		}
		set := readSet(t, file)
		kind, _ := providerOf(t, set)["kind"].(string)
		counts[kind]++
		created := clusters[kind].create(t, set)
		if created.refusal != "" || len(created.warnings) > 0 {
			t.Errorf("%s: on create: %s%v", file, created.refusal, created.warnings)
			return nil
		}
		if updated := clusters[kind].update(t, created.stored, set); updated.refusal != "" || len(updated.warnings) > 0 {
			t.Errorf("%s: on update: %s%v", file, updated.refusal, updated.warnings)
		}
		if diff := cmp.Diff(withoutZeros(providerOf(t, set)), withoutZeros(providerOf(t, created.stored))); diff != "" {
			t.Errorf("%s: the defaults change it (-rendered +stored):\n%s", file, diff)
		}
		return nil
	}))
	for kind := range platforms {
		if counts[kind] == 0 {
			t.Errorf("no golden MachineSet has the kind %s", kind)
		}
	}
	t.Log(counts)
}

func readSet(t *testing.T, file string) []byte {
	t.Helper()
	text, err := os.ReadFile(file)
	must(t, err)
	set, err := yaml.YAMLToJSONStrict(text)
	must(t, err)
	return set
}

func providerOf(t *testing.T, set []byte) (value map[string]any) {
	t.Helper()
	var typed machinev1.MachineSet
	must(t, json.Unmarshal(set, &typed))
	must(t, json.Unmarshal(typed.Spec.Template.Spec.ProviderSpec.Value.Raw, &value))
	// The webhook writes a price back in another form.
	if spot, isSpot := value["spotVMOptions"].(map[string]any); isSpot {
		spot["maxPrice"] = spot["maxPrice"] != nil
	}
	return value
}

// withoutZeros drops the empty fields that a Go type writes. It returns nil if nothing else is left.
func withoutZeros(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = withoutZeros(item)
		}
	case map[string]any:
		for key, entry := range value {
			if value[key] = withoutZeros(entry); value[key] == nil {
				delete(value, key)
			}
		}
		if len(value) == 0 {
			return nil
		}
	default:
		if value == "" || value == false || value == 0.0 {
			return nil
		}
	}
	return value
}
