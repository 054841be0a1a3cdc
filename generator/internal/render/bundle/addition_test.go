package bundle

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/untyped"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Each patch is a random branch of one golden object, sometimes with an odd value at its end, and is tried on another of its kind.
func TestAdditionGivesWhatTheLibraryGives(t *testing.T) {
	random, added := rand.New(rand.NewPCG(1, 2)), 0
	for _, kind := range []string{"virtualmachine", "datavolume", "service", "route"} {
		objects := goldens(t, kind)
		for range 1500 {
			body := kube.Typed(objects[random.IntN(len(objects))].DeepCopy())
			fields := branchOf(objects[random.IntN(len(objects))].Object, random).(untyped.Map)
			patch := &Patch{}
			patch.Body, _ = json.Marshal(fields)
			before, want, err := patch.apply(body)
			patched := patch.additionFor(body, fields).applyTo(body)
			if after, _ := kube.JSON(body); string(after) != string(before) {
				t.Fatalf("%s changes the object that it was given", patch.Body)
			}
			if patched == nil {
				continue
			}
			added++
			if got, _ := yamlout.Plain(patched); err != nil || !cmp.Equal(got, any(want)) {
				t.Fatalf("%s: %v\n%s", patch.Body, err, cmp.Diff(any(want), got))
			}
		}
	}
	if added < 100 {
		t.Errorf("only %d patches were additions", added)
	}
}

func goldens(t *testing.T, kind string) (objects []*unstructured.Unstructured) {
	t.Helper()
	paths, _ := filepath.Glob("../../../../fixtures/*/want/rendered/*/manifest/*/" + kind + "-*.yaml")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		o := &unstructured.Unstructured{}
		if err := yaml.Unmarshal(text, o); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, o)
	}
	if len(objects) < 5 {
		t.Fatalf("there are %d golden files of a %s", len(objects), kind)
	}
	return objects
}

var oddValues = []any{nil, "", false, true, int64(0), int64(2), "1024Mi", "text", untyped.Map{}, []any{}, untyped.Map{"unknown": "a"}}

func branchOf(value any, random *rand.Rand) any {
	entries, _ := value.(untyped.Map)
	if len(entries) == 0 {
		if random.IntN(4) == 0 {
			return oddValues[random.IntN(len(oddValues))]
		}
		return value
	}
	keys, branch := slices.Sorted(maps.Keys(entries)), untyped.Map{}
	for range 1 + random.IntN(5)/4 {
		key := keys[random.IntN(len(keys))]
		if entries["spec"] != nil && random.IntN(4) > 0 {
			key = "spec"
		}
		branch[key] = branchOf(entries[key], random)
	}
	return branch
}
