package oracle

import (
	"fmt"
	"slices"
	"testing"
)

// TestSeedsCoverEveryCase keeps the comparison with plan from passing because the random commits do too little.
func TestSeedsCoverEveryCase(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	rendered := 0
	tried := seedsUpTo(defaultSeeds, defaultDayTwoSeeds)
	for _, seed := range tried {
		tr, diagnostics := newTrial(t, seed, t.TempDir())
		if tr == nil {
			t.Logf("seed %d does not render: %v", seed, diagnostics)
			continue
		}
		rendered++
		for _, name := range tr.edits {
			seen[name] = true
			seen[quiet(name)] = seen[quiet(name)] || len(tr.losses) == 0
		}
		for i, l := range tr.losses {
			seen[lost(i.kind, l.cause)], seen[l.order] = true, true
			seen[twinSurvives] = seen[twinSurvives] || tr.twinSurvives(i)
		}
		if seed >= firstDayTwoSeed {
			for _, name := range slices.Concat(tr.growthCases(), tr.consentCases(t, seed)) {
				seen[name] = true
			}
		}
	}
	if rendered < len(tried)*9/10 {
		t.Errorf("only %d of %d seeds render", rendered, len(tried))
	}

	wanted := []string{
		lost(kindDataVolume, pruned), lost(kindDataVolume, withApplication), lost(kindDataVolume, withVM),
		lost(kindDataVolume, withNamespace), lost(kindClaim, pruned), lost(kindClaim, withApplication),
		lost(kindVM, pruned), lost(kindVM, withApplication), twinSurvives,
		quiet("add a VM"), quiet("label a VM"), quiet("add a disk"), quiet("remove a disk"), quiet("flip retain"),
		quiet("add or remove a quota"), quiet("add a Workload"), quiet("rename a Workload"),
		quiet("change gitops.server"), quiet("change gitops.path"), quiet("change the Cluster"),
		quiet("list or unlist"),
	}
	wanted = append(wanted, dayTwoCases...)
	for _, e := range slices.Concat(edits, dayTwoEdits) {
		wanted = append(wanted, e.name)
	}
	for _, o := range orders {
		wanted = append(wanted, o.name)
	}
	for _, what := range wanted {
		if !seen[what] {
			t.Errorf("no seed has this case: %s", what)
		}
	}
}

const twinSurvives = "a loss, while an object of the same name stays on another cluster"

func (tr *trial) twinSurvives(lost id) bool {
	for other := range tr.start.objects {
		if _, gone := tr.losses[other]; !gone && other == (id{other.site, lost.kind, lost.namespace, lost.name}) {
			return true
		}
	}
	return false
}

func quiet(edit string) string { return edit + ", with no loss" }

func lost(kind string, why cause) string { return fmt.Sprintf("a %s %s", kind, why) }
