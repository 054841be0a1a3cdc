package bundle

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

func configMap() *Object {
	body := &corev1.ConfigMap{TypeMeta: metav1.TypeMeta{Kind: "ConfigMap"}, Data: map[string]string{"a": "1"}}
	return &Object{Body: body}
}

func patch(body string) *Patch {
	return &Patch{Origin: &diag.Location{}, Kind: "ConfigMap", Body: []byte(body)}
}

func TestPatches(t *testing.T) {
	const untouched = `"data":{"a":"1"}`
	for _, c := range []struct {
		name, body, want   string
		isTyped, isRefused bool
	}{
		{"a merge", `{"data":{"a":null,"b":"2"}}`, `"data":{"b":"2"}`, true, false},
		{"operations", `[{"op":"move","from":"/data/a","path":"/data/b"}]`, `"data":{"b":"1"}`, true, false},
		{"a field that the type would lose", `{"extra":9007199254740993}`, `"extra":9007199254740993`, false, false},
		{"a failure halfway", `[{"op":"remove","path":"/data/a"},{"op":"remove","path":"/x"}]`, untouched, true, true},
		{"an unknown op", `[{"op":"set","path":"/data/a","value":"hunter2"}]`, untouched, true, true},
	} {
		var diags diag.List
		o := configMap()
		(&Bundle{Objects: []*Object{o}, Patches: []*Patch{patch(c.body)}}).ApplyPatches(&diags)
		got, err := kube.JSON(o.Body)
		_, isTyped := o.Body.(*corev1.ConfigMap)
		isRight := err == nil && strings.Contains(string(got), c.want)
		if !isRight || isTyped != c.isTyped || diags.HasErrors() != c.isRefused {
			t.Errorf("%s: got the %T %s and %v, want %s", c.name, o.Body, got, diags.Sorted(), c.want)
		}
		for _, d := range diags.Sorted() {
			if strings.Contains(d.Message, "hunter2") {
				t.Errorf("%s: the message quotes a value: %s", c.name, d.Message)
			}
		}
	}
}

func TestPatchesLeaveBorrowedObjectsAlone(t *testing.T) {
	o := configMap()
	o.Borrowed = true
	b := &Bundle{Objects: []*Object{o}, Patches: []*Patch{patch(`{"data":null}`)}}
	if unmatched := b.ApplyPatches(&diag.List{}); len(unmatched) != 1 || o.PatchedBy != nil {
		t.Errorf("%d patches matched nothing, and the object is %v", len(unmatched), o.Body)
	}
}

func TestPatchesMayCopy64MiB(t *testing.T) {
	for size, want := range map[int]*diag.Rule{1 << 20: diag.InvalidPatch, 1<<20 + 1: diag.LimitExceeded} {
		// Past its first byte the patch is not JSON, so that applying it takes no time.
		b := &Bundle{Patches: []*Patch{patch("[" + strings.Repeat("x", size-1))}}
		for range 64 {
			b.Add(configMap())
		}
		var diags diag.List
		if b.ApplyPatches(&diags); diags.Len() != 1 || diags.Sorted()[0].Rule != want {
			t.Errorf("64 copies of %d bytes give %v, want %s", size, diags.Sorted(), want.ID)
		}
	}
}

func TestRetains(t *testing.T) {
	disks := []kube.Reference{{Volume: "root"}, {Volume: "scratch"}}
	for _, c := range []struct {
		name   string
		object Object
		data   kube.Data
		want   bool
	}{
		{"nothing to lose", Object{}, kube.Data{}, false},
		{"one disk given up", Object{Unretained: []string{"scratch"}}, kube.Data{Disks: disks}, true},
		{"all given up", Object{Unretained: []string{"root", "scratch"}}, kube.Data{Disks: disks, TPM: true}, false},
		{"a kept disk's keys", Object{Unretained: []string{"scratch"}, RetainsADisk: true}, kube.Data{TPM: true}, true},
	} {
		if got := c.object.Retains(c.data); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}
