package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// furtherCRDs names a folder of CRDs that no Go module has.
var furtherCRDs = os.Getenv("VIRTWAVE_E2E_CRDS")

// What the webhooks that are played here say.
const (
	immutableDisk   = "Cannot update DataVolume Spec"
	nameAndInferred = "a name beside inferFromVolume"
)

// knownCRDs are by kind. Those from Go modules outrank the further ones, and these the stand-ins.
func knownCRDs(t *testing.T) map[string]*object {
	crds := map[string]*object{}
	for _, dir := range []string{"testdata/crds", furtherCRDs, filepath.Join(buildDir, "crds")} {
		if dir == "" {
			continue
		}
		files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
		if err != nil || len(files) == 0 {
			t.Fatalf("no CRDs in %s: %v", dir, err)
		}
		for _, file := range files {
			for _, crd := range parse(t, readFile(t, file)) {
				crds[text(crd, "spec", "names", "kind")] = crd
			}
		}
	}
	// KubeVirt's operator adds this; the Go type does not say so.
	entries(crds["VirtualMachine"], "spec", "versions")[0].Object["subresources"] = map[string]any{"status": map[string]any{}}
	// This plays CDI's webhook.
	diskSpec := field(entries(crds["DataVolume"], "spec", "versions")[0], "schema", "openAPIV3Schema", "properties", "spec").(map[string]any)
	diskSpec["x-kubernetes-validations"] = []any{map[string]any{"rule": "self == oldSelf", "message": immutableDisk}}
	// And this KubeVirt's.
	matcher := field(entries(crds["VirtualMachine"], "spec", "versions")[0],
		"schema", "openAPIV3Schema", "properties", "spec", "properties", "instancetype").(map[string]any)
	matcher["x-kubernetes-validations"] = []any{map[string]any{"rule": "!(has(self.name) && has(self.inferFromVolume))", "message": nameAndInferred}}
	return crds
}

// install makes the API server serve those kinds.
func (c *cluster) install(t *testing.T, crds map[string]*object, kinds ...string) {
	t.Helper()
	for _, kind := range kinds {
		crd := &object{Object: maps.Clone(crds[kind].Object)}
		delete(crd.Object, "status")
		// No webhook runs here.
		delete(crd.Object["spec"].(map[string]any), "conversion")
		c.apply(t, crd)
	}
	for _, kind := range kinds {
		await(t, "the kind "+kind, func() error {
			conditions := entries(c.get(t, definitions, "", crds[kind].GetName()), "status", "conditions")
			return expect("established", slices.ContainsFunc(conditions, func(condition *object) bool {
				return text(condition, "type") == "Established" && text(condition, "status") == "True"
			}), true)
		})
	}
}
