package krm

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

const header = "kind: ResourceList\nfunctionConfig: {apiVersion: v1, kind: Workload, metadata: {name: shop}}\n"

func TestMalformedInputIsRefused(t *testing.T) {
	for input, want := range map[string]string{
		"":                        "is not a ResourceList",
		header + "---\n" + header: "is not a ResourceList",
		"kind: ResourceList\nfunctionConfig: null": "has no functionConfig",
		header + "items: {a: b}":                   "items are not a list",
		header + "items: [{}, text]":               "item 1 ",
		header + "items: [":                        "check what the caller passes in",
	} {
		if _, err := ReadResourceList(strings.NewReader(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestASecondRunReplacesOnlyItsOwnItems(t *testing.T) {
	item := func(name, owner string) string {
		return "\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + ", annotations: " +
			"{virtwave.dev/spec: Workload/" + owner + ", config.kubernetes.io/path: old.yaml, note: old}}}"
	}
	// Each item of the answer is given as name:file:note.
	for _, c := range []struct {
		name, items string
		want        []string
		isRefused   bool
	}{
		{"no items", " null", []string{"a::"}, false},
		{"a successor takes over the file alone", item("a", "shop"), []string{"a:old.yaml:"}, false},
		{"no longer rendered", item("b", "shop"), []string{"a::"}, false},
		{"another spec's", item("b", "bank"), []string{"b:old.yaml:old", "a::"}, false},
		{"in the way", item("a", "bank") + item("b", "shop"), []string{"a:old.yaml:old", "b:old.yaml:old"}, true},
	} {
		call, err := ReadResourceList(strings.NewReader(header + "items:" + c.items))
		if err != nil {
			t.Fatal(err)
		}
		objects := []*bundle.Object{{Origin: diag.Location{}, Body: &corev1.ConfigMap{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
			ObjectMeta: metav1.ObjectMeta{Name: "a"},
		}}}
		objects[0].Annotate(bundle.SpecAnnotation, "Workload/shop")
		var diags diag.List
		if call.Replace(&bundle.Bundle{Kind: "Workload", Name: "shop"}, objects, &diags); diags.HasErrors() {
			objects = nil
		}
		var text strings.Builder
		if err := call.Answer(&text, objects, diags.Sorted()); err != nil {
			t.Fatal(err)
		}
		var answer struct {
			Items   []corev1.ConfigMap
			Results []result
		}
		if err := yaml.Unmarshal([]byte(text.String()), &answer); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, o := range answer.Items {
			got = append(got, o.Name+":"+o.Annotations["config.kubernetes.io/path"]+":"+o.Annotations["note"])
		}
		if !cmp.Equal(got, c.want) || (len(answer.Results) > 0) != c.isRefused {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, answer.Results, c.want)
		}
	}
}
