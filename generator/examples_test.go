package generator_test

import (
	"testing"

	"virtwave.dev/virtwave/generator"
)

func TestExamplesRenderTogether(t *testing.T) {
	report, diagnostics := generator.WriteTrees(t.TempDir(), []string{"../examples"}, generator.Options{})
	if diagnostics.HasErrors() || len(report.Trees) == 0 {
		t.Errorf("%d trees:\n%s", len(report.Trees), lines(diagnostics))
	}
}
