package estate

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func objectOf(t *testing.T, text string) *Object {
	t.Helper()
	body := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), &body.Object); err != nil {
		t.Fatal(err)
	}
	o := NewObject(body)
	o.Pack(true)
	return o
}

// estateOf has one Workload, which delivers one ConfigMap.
func estateOf(t *testing.T, cluster ClusterSpec, server string) *Estate {
	tree := &Tree{Form: Files, Kind: spec.KindWorkload, Name: "a", Cluster: cluster}
	root := objectOf(t, `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a, namespace: argocd},
		spec: {source: {path: a/manifest}, destination: {server: "`+server+`"}}}`)
	root.Folder = argocd.ManifestDir
	settings := objectOf(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: a}}")
	tree.Add(root)
	tree.SetRoot(root)
	tree.Add(settings)
	settings.DeliverBy(root)
	return &Estate{Trees: []*Tree{tree}}
}

func TestWhatCountsAsAMove(t *testing.T) {
	const one, two = "https://one.example.com:6443", "https://two.example.com:6443"
	east := ClusterSpec{"east", "east", "rendered/east"}
	for name, c := range map[string]struct {
		was, is             ClusterSpec
		wasServer, isServer string
		moves               bool
	}{
		"another server":                     {east, east, one, two, true},
		"the server respelt":                 {east, east, one, "https://ONE.example.com:6443/", false},
		"another Cluster":                    {east, ClusterSpec{"west", "west", "rendered/west"}, one, one, true},
		"a Cluster named for the first time": {ClusterSpec{}, east, one, one, false},
		"that, and another server":           {ClusterSpec{}, east, one, two, true},
		"a Cluster no longer named":          {east, ClusterSpec{}, one, one, false},
		"the Cluster renamed in place":       {east, ClusterSpec{"orient", "east", "rendered/east"}, one, one, false},
		"the Cluster renamed and moved":      {east, ClusterSpec{"orient", "east", "rendered/orient"}, one, one, true},
	} {
		before := estateOf(t, c.was, c.wasServer)
		Match(before, estateOf(t, c.is, c.isServer))
		if o := before.Objects[1]; (o.MovedTo != nil) != c.moves || (o.Counterpart == nil) != c.moves {
			t.Errorf("%s: it has moved to %v and has the counterpart %v", name, o.MovedTo, o.Counterpart)
		}
	}
}

func TestADecodingErrorIsKept(t *testing.T) {
	const start = "{apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: a}, spec: "
	for fields, isFaulty := range map[string]bool{"{runStrategy: Always}": false, "{dataVolumeTemplates: 7}": true} {
		o := objectOf(t, start+fields+"}")
		if As[kubevirtv1.VirtualMachine](o); (o.Fault() != nil) != isFaulty {
			t.Errorf("%s: the fault is %v", fields, o.Fault())
		}
	}
}

func TestWhatCannotBeEncodedEqualsNothing(t *testing.T) {
	unencodable := func() *Object {
		o := NewObject(&unstructured.Unstructured{Object: map[string]any{"kind": "A", "spec": func() {}}})
		o.Pack(true)
		return o
	}
	if a, b := unencodable(), unencodable(); a.IsIdentical(b) || a.Fault() == nil {
		t.Error("two unreadable objects compare equal")
	}
}
