package generator_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator"
)

func writeTree(t *testing.T, root, spec string) generator.TreeReport {
	t.Helper()
	report, diagnostics := generator.WriteTrees(root, []string{"-"}, generator.Options{Stdin: strings.NewReader(spec)})
	if diagnostics.HasErrors() {
		t.Fatal(lines(diagnostics))
	}
	return report
}

// followTree collects what Argo CD would sync from an Application, failing on any object that it meets twice.
func followTree(t *testing.T, files map[string]string, dir string, reached map[string]map[string]any) {
	t.Helper()
	for name, text := range files {
		if path.Dir(name) != dir {
			continue
		}
		for key, object := range objectsIn(t, text) {
			if reached[key] != nil {
				t.Fatalf("%s is reached twice", key)
			}
			reached[key] = object
			if source, _, _ := unstructured.NestedString(object, "spec", "source", "path"); object["kind"] == "Application" {
				followTree(t, files, source, reached)
			}
		}
	}
}

func TestRootApplicationReachesEveryObjectOnce(t *testing.T) {
	for _, layout := range []string{"layers", "per-vm", "single"} {
		spec := workload("gitops: {repoURL: https://git.example.com/vms.git, layout: "+layout+"}",
			"defaults: {memory: 1Gi, cloudInit: {}, ports: {http: {port: 80, route: true}}}",
			`vms: {web: {count: 2, image: fedora}, db: {image: "pvc://a/b", disks: {data: {image: "pvc://c/d"}}}}`,
			"resources: [{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: 'system:Reader'}}]")
		root, reached := t.TempDir(), map[string]map[string]any{}
		writeTree(t, root, spec)
		followTree(t, readTree(t, root), "rendered/shop/app-of-apps", reached)
		if diff := cmp.Diff(objectsIn(t, mustRender(t, spec)), reached); diff != "" {
			t.Errorf("%s (-stream +tree):\n%s", layout, diff)
		}
	}
}

func TestUnchangedFilesAreNotRewritten(t *testing.T) {
	root, past := t.TempDir(), time.Unix(1e9, 0)
	writeTree(t, root, workload("vms: {web: {image: fedora, memory: 1Gi}}"))
	for name, text := range readTree(t, root) {
		writeFiles(t, root, map[string]string{name: strings.ReplaceAll(text, "\n", "\r\n")})
		must(t, os.Chtimes(filepath.Join(root, name), past, past))
	}
	writeTree(t, root, workload("vms: {web: {image: fedora, memory: 2Gi}}"))
	for name := range readTree(t, root) {
		info, err := os.Stat(filepath.Join(root, name))
		must(t, err)
		if rewritten := !info.ModTime().Equal(past); rewritten != strings.HasSuffix(name, "virtualmachine-web.yaml") {
			t.Errorf("%s: rewritten is %t", name, rewritten)
		}
	}
}

func TestSpecsOfOneNameDoNotOrphanEachOther(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, stage := range []string{"dev", "prod"} {
		writeFiles(t, ".", map[string]string{stage + ".yaml": workload("namespace: "+stage, "vms: {}",
			"gitops: {repoURL: https://git.example.com/vms.git, name: "+stage+", path: trees/"+stage+"}")})
	}
	for _, path := range []string{".", "dev.yaml"} {
		if _, diagnostics := generator.WriteTrees(".", []string{path}, generator.Options{}); len(diagnostics) > 0 {
			t.Error(lines(diagnostics))
		}
	}
}

// Synced by one Application, an object without a wave would come before all that have one.
func TestResourcesAllHaveWavesOrNone(t *testing.T) {
	for _, layout := range []string{"layers", "per-vm", "single"} {
		for _, service := range []string{"ClusterIP", "LoadBalancer"} {
			stream, _ := renderText(workload("gitops: {repoURL: https://git.example.com/vms.git, layout: "+layout+"}", "defaults: {image: fedora, memory: 1Gi}",
				"vms: {plain: {}, web: {cloudInit: {}, ports: {ssh: 22}, service: {type: "+service+"}}}"), "resources")
			if objects, waves := len(objectsIn(t, stream)), strings.Count(stream, "/sync-wave:"); objects == 0 || waves != 0 && waves != objects {
				t.Errorf("%s with a %s Service: %d of %d objects have a wave", layout, service, waves, objects)
			}
		}
	}
}

func TestProgressCountsEachStepToItsEnd(t *testing.T) {
	var mutex sync.Mutex
	ends := map[string]int{}
	options := generator.Options{
		Stdin: strings.NewReader(workload("vms: {web: {count: 3, image: fedora, memory: 1Gi}}")),
		Progress: func(step string, done, total int) {
			mutex.Lock()
			defer mutex.Unlock()
			if done == total {
				ends[step] += total
			}
		},
	}
	generator.WriteTrees(t.TempDir(), []string{"-"}, options)
	if diff := cmp.Diff(map[string]int{"files compared": 7, "files written": 7}, ends); diff != "" {
		t.Error(diff)
	}
}
