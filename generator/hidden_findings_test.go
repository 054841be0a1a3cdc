package generator_test

import (
	"strings"
	"testing"

	building "virtwave.dev/virtwave/generator/internal/render/workload"
)

func TestAFalseThatIsSpeltOutHidesNoFinding(t *testing.T) {
	const faulty = "adopted: true, memory: 1Gi, disks: {data: {claim: one}}, topologySpreadConstraints: [{maxSkew: 0}]"
	for _, flag := range building.Flags {
		field := strings.Join(flag.Field, ": {") + ": false" + strings.Repeat("}", len(flag.Field)-1)
		_, diagnostics := renderText(workload("vms:", "  a: {"+faulty+", "+field+"}", "  b: {"+faulty+", "+field+"}"), "")
		for _, want := range []string{"[shared-claim]", "a spread constraint is incomplete"} {
			if got := lines(diagnostics); !strings.Contains(got, want) {
				t.Errorf("with %s, %q is not among:\n%s", field, want, got)
			}
		}
	}
}

func TestOurOwnLabelHidesNoFaultInASelector(t *testing.T) {
	for _, selector := range []string{
		"{matchLabels: {virtwave.dev/group: db}, matchExpressions: [{key: tier, operator: In}]}",
		"{matchLabels: {virtwave.dev/vm: db, tier: two words}}",
	} {
		for _, field := range []string{
			"affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: " + selector + "}]}}",
			"topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: " + selector + "}]",
		} {
			_, diagnostics := renderText(workload("vms:", "  a: {image: fedora, memory: 1Gi, "+field+"}"), "")
			if got := lines(diagnostics); !strings.Contains(got, "a label selector is malformed") {
				t.Errorf("%s gives:\n%s", field, got)
			}
		}
	}
}
