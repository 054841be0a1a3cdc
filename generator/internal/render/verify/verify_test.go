package verify

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

func rules(diags *diag.List) string {
	var ids []string
	for _, d := range diags.Sorted() {
		ids = append(ids, d.Rule.ID)
	}
	return strings.Join(ids, " ")
}

func TestObject(t *testing.T) {
	const name = "metadata: {name: a}, "
	const role = "apiVersion: rbac.authorization.k8s.io/v1, kind: Role, "
	for fields, want := range map[string]string{
		name + "apiVersion: v1, kind: ConfigMap, data: {a: b}":                         "",
		name + "apiVersion: v1, kind: ConfigMap, data: {a: 1}":                         "invalid-object",
		name + "apiVersion: v1, kind: ConfigMap, Data: {a: b}":                         "unknown-object-field",
		name + "apiVersion: v2, kind: ConfigMap, newer: {a: 1}":                        "",
		name + "apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {info: []}": "",
		name + role + "rules: [{verbs: [get]}, {verb: [get]}]":                         "unknown-object-field",
		role + "metadata: {name: 'system:Reader'}":                                     "",
		"apiVersion: example.com/v1, kind: Role, metadata: {name: 'system:Reader'}":    "invalid-object",
	} {
		body := &unstructured.Unstructured{}
		if err := utilyaml.Unmarshal([]byte("{"+fields+"}"), &body.Object); err != nil {
			t.Fatal(err)
		}
		var diags diag.List
		Object(&bundle.Object{Body: body, Origin: diag.Location{}}, true, &diags)
		if got := rules(&diags); got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

// The numbers are those of docs/limits.md.
func TestSizeLimitsAreExact(t *testing.T) {
	serverSide := map[string]string{argocd.SyncOptions: "ServerSideApply=true"}
	annotated := func(size int) map[string]string { return map[string]string{"a": strings.Repeat("x", size-1)} }
	for _, c := range []struct {
		name        string
		size        int
		annotations map[string]string
		want        string
	}{
		{"a full Secret", 1 << 20, serverSide, ""},
		{"a byte more", 1<<20 + 1, serverSide, "limit-exceeded"},
		{"what client-side apply takes", 190 << 10, nil, ""},
		{"a KiB more", 191 << 10, nil, "too-large-to-apply"},
		{"full annotations", 1, annotated(256 << 10), ""},
		{"a byte more of them", 1, annotated(256<<10 + 1), "limit-exceeded"},
	} {
		secret := &corev1.Secret{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
			ObjectMeta: metav1.ObjectMeta{Annotations: c.annotations},
			Data:       map[string][]byte{"a": make([]byte, c.size-1)}, StringData: map[string]string{"b": "x"},
		}
		var diags diag.List
		b := &bundle.Bundle{Objects: []*bundle.Object{{Body: secret, Origin: diag.Location{}}}}
		Bundle(b, admission.Cluster{}, Baseline{}, true, true, &diags)
		if got := rules(&diags); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
