package manifest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func TestServerFieldsAreDropped(t *testing.T) {
	const live = `
kind: List
items:
  - apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata:
      name: a
      uid: "1"
      labels: {fast: yes}
      annotations: {kubevirt.io/latest-observed-api-version: v1, mine: x}
      finalizers: [kubevirt.io/virtualMachineControllerFinalize, example.com/controller]
    spec: {running: yes, template: {metadata: {creationTimestamp: null}, spec: {}}}
    status: {ready: true}
  - {apiVersion: v1, kind: Service, metadata: {name: live, uid: "2"}, spec: {clusterIP: 172.30.0.9, ipFamilies: [IPv4]}}
  - {apiVersion: v1, kind: Service, metadata: {name: pinned}, spec: {clusterIP: 172.30.0.10}}
`
	const want = `
- apiVersion: kubevirt.io/v1
  kind: VirtualMachine
  metadata: {name: a, labels: {fast: "yes"}, annotations: {mine: x}}
  spec: {running: true, template: {spec: {}}}
- {apiVersion: v1, kind: Service, metadata: {name: live}, spec: {}}
- {apiVersion: v1, kind: Service, metadata: {name: pinned}, spec: {clusterIP: 172.30.0.10}}
`
	var got, wanted []map[string]any
	for _, o := range Read([]string{"-"}, strings.NewReader(live), &diag.List{}).Objects {
		got = append(got, o.Object)
	}
	if err := yaml.Unmarshal([]byte(want), &wanted); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Error(diff)
	}
}

func TestFolderSearch(t *testing.T) {
	t.Chdir(t.TempDir())
	const secret = "\ufeffapiVersion: v1\r\nkind: Secret\r\nmetadata: {name: s}\r\n"
	for name, text := range map[string]string{
		"a/secret.yml": secret, ".git/secret.yaml": secret, "notes.txt": secret,
		"values.yaml": "{{ not: yaml", "broken.yaml": "apiVersion: [", "metadata.json": `{"infraID": "x"}`,
		"a/kustomization.yaml": "resources: [secret.yml]",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var diags diag.List
	set := Read([]string{".", "a/secret.yml"}, nil, &diags)
	if len(set.Objects) != 1 || set.Objects[0].Location().Line != 3 || len(set.Others) != 2 {
		t.Errorf("got %v and %v, want the Secret once, the kustomization and metadata.json", set.Objects, set.Others)
	}
	if found := diags.Sorted(); len(found) != 1 || found[0].File != "broken.yaml" {
		t.Errorf("got %v, want only broken.yaml reported", found)
	}
}
