package render

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const repo = "repoURL: 'https://git.example.com/vms.git'"

// renderWorkloads names the Workloads w0, w1 and so on. It returns the ids of the rules that they break, too.
func renderWorkloads(request Request, bodies ...string) ([]*bundle.Bundle, string) {
	var text strings.Builder
	for i, body := range bodies {
		const layout = "---\n{apiVersion: %s, kind: Workload, metadata: {name: w%d}, spec: {%s}}\n"
		fmt.Fprintf(&text, layout, spec.APIVersion, i, body)
	}
	var diags diag.List
	loader := platforms.NewLoader(spec.Loader{Diags: &diags, Stdin: strings.NewReader(text.String())})
	bundles := Specs(loader.Paths([]string{"-"}), request, &diags)
	var rules []string
	for _, d := range diags.Sorted() {
		rules = append(rules, d.Rule.ID)
	}
	return bundles, strings.Join(rules, " ")
}

func TestSpecsCollide(t *testing.T) {
	at := func(path string) string { return "vms: {}, gitops: {" + repo + ", path: " + path + "}" }
	on := func(host string) string {
		return "vms: {}, namespace: shop, gitops: {" + repo + ", server: 'https://" + host + "'}"
	}
	for _, c := range []struct {
		name, a, b string
		oneStream  bool
		want       string
	}{
		{"paths with a common start", at("vms"), at("vms2"), false, ""},
		{"paths that differ in case", at("vms"), at("VMs"), false, "overlapping-paths"},
		{"one tree inside another", at("vms/a/b"), at("vms"), false, "overlapping-paths"},
		{"one Namespace twice", on("a.example.com"), on("a.example.com"), false, "duplicate-object"},
		{"on two clusters", on("a.example.com"), on("b.example.com"), false, ""},
		{"for two clusters in one stream", on("a.example.com"), on("b.example.com"), true, "duplicate-object"},
	} {
		if _, got := renderWorkloads(Request{OneStream: c.oneStream}, c.a, c.b); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSelect(t *testing.T) {
	bundles, rules := renderWorkloads(Request{}, "gitops: {"+repo+"}, vms: {a: {image: fedora, memory: 1Gi}}")
	if rules != "" {
		t.Fatal(rules)
	}
	for selection, want := range map[string][]string{
		"root":       {"Application"},
		"resources":  {"Namespace", "DataVolume", "VirtualMachine"},
		"datavolume": {"DataVolume"},
		"configs":    nil,
		"install":    nil,
	} {
		var diags diag.List
		var got []string
		for _, o := range Select(bundles, selection, &diags) {
			got = append(got, o.ID().Kind)
		}
		// Argo CD would take an empty stream as an order to prune.
		if !slices.Equal(got, want) || diags.HasErrors() != (want == nil) {
			t.Errorf("%s: got %q and %v, want %q", selection, got, diags.Sorted(), want)
		}
	}
}

func TestAnApplicationMayHoldAThousandObjects(t *testing.T) {
	const vms = "gitops: {" + repo + "}, defaults: {image: fedora, memory: 1Gi}, vms: {a: {count: 1000}"
	for body, want := range map[string]string{vms + "}": "", vms + ", b: {}}": "too-many-objects"} {
		if _, got := renderWorkloads(Request{}, body); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}
