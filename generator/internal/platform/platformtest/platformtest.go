// Package platformtest loads specs for the tests of the stages that need a Cluster with its platform's defaults.
package platformtest

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Cluster loads a Cluster named prod. The body is the YAML after "spec:".
func Cluster(t testing.TB, body string) *spec.Cluster {
	t.Helper()
	return load(t, spec.KindCluster, body).(*spec.Cluster)
}

// Workload loads a Workload in the same way.
func Workload(t testing.TB, body string) *spec.Workload {
	t.Helper()
	return load(t, spec.KindWorkload, body).(*spec.Workload)
}

func load(t testing.TB, kind, body string) spec.Spec {
	t.Helper()
	text := "apiVersion: " + spec.APIVersion + "\nkind: " + kind + "\nmetadata: {name: prod}\nspec: " + body
	var diags diag.List
	specs := platforms.NewLoader(spec.Loader{Diags: &diags, Stdin: strings.NewReader(text)}).Paths([]string{"-"})
	for _, loaded := range specs {
		diags.Include(loaded.Head().Diags)
	}
	if diags.Len() > 0 {
		t.Fatal(diags.Sorted())
	}
	return specs[0]
}

// Findings returns each of a spec's diagnostics as "rule at path", in reading order.
func Findings(s spec.Spec) (found []string) {
	for _, d := range s.Head().Diags.Sorted() {
		found = append(found, d.Rule.ID+" at "+d.Path)
	}
	return found
}
