package oracle

import (
	"path/filepath"
	"slices"
	"testing"

	"virtwave.dev/virtwave/generator"
)

// triesAccept picks a share of the seeds, as each takes two more plans.
func triesAccept(seed int) bool { return seed >= firstDayTwoSeed && seed%5 < 2 }

// checkAccept pastes the lines that a failing plan prints: into the new specs, and then into the old ones too.
func (tr *trial) checkAccept(t *testing.T, planned outcome) {
	before, after := tr.before.clone(), tr.after.clone()
	// The line of a spec that the commit adds cannot be on both sides.
	pasted, onBothSides := make([]bool, len(planned.changes)), make([]bool, len(planned.changes))
	for n, c := range decodeChanges(t, planned.changes) {
		switch line, file := planned.changes[n].ToAccept, planned.changes[n].File; {
		case !c.blocks():
			if line.Line != "" {
				t.Errorf("%s: %s does not block, yet has the line %q", tr.subjectOf(c), c.Effect, line.Line)
			}
		case line.Line == "":
			if tr.keepsSpec(filepath.Base(file)) {
				t.Errorf("%s: %s has no line to accept it, though %s stays", tr.subjectOf(c), c.Effect, file)
			}
		default:
			if name, _ := after.specIn(filepath.Base(line.File)); name != line.Spec {
				t.Fatalf("%s: the new side lacks the spec for %+v", tr.subjectOf(c), line)
			}
			pasted[n], onBothSides[n] = after.paste(line), before.paste(line)
		}
	}
	if !slices.Contains(pasted, true) {
		return
	}

	after.writeSpecs(t, tr.specs("new-accepting"))
	accepting := planBetween(tr.specs("old"), tr.specs("new-accepting"))
	tr.checkAccepted(t, "with the lines added", planned, accepting, func(n int) bool { return pasted[n] })
	for _, d := range accepting.diagnostics {
		if d.Rule == "unused-accept" {
			t.Errorf("a line that the plan printed is unused: %s", d)
		}
	}

	before.writeSpecs(t, tr.specs("old-accepting"))
	spent := planBetween(tr.specs("old-accepting"), tr.specs("new-accepting"))
	tr.checkAccepted(t, "with the lines on both sides", planned, spent, func(n int) bool { return pasted[n] && !onBothSides[n] })
}

// checkAccepted wants the same changes as without the lines. Only retirements, and those that a line counts for, are accepted.
func (tr *trial) checkAccepted(t *testing.T, how string, without, with outcome, counts func(n int) bool) {
	wanted, got := decodeChanges(t, without.changes), decodeChanges(t, with.changes)
	if with.diagnostics.HasErrors() || len(got) != len(wanted) {
		t.Fatalf("%s, there are %d changes instead of %d: %v", how, len(got), len(wanted), with.diagnostics)
	}
	for n, want := range wanted {
		c, line := got[n], without.changes[n].ToAccept
		if tr.subjectOf(c) != tr.subjectOf(want) || c.Effect != want.Effect {
			t.Fatalf("%s, the plan has %+v instead of %+v", how, c, want)
		}
		if c.Accepted != (tr.isRetirement(c) || counts(n)) {
			t.Errorf("%s, accepted is %t: %s: %s, by %q in %s", how, c.Accepted, tr.subjectOf(c), c.Effect, line.Line, filepath.Base(line.File))
		}
	}
}

// keepsSpec reports whether a file holds a spec of the same name on both sides.
func (c commit) keepsSpec(file string) bool {
	was, _ := c.before.specIn(file)
	is, _ := c.after.specIn(file)
	return is != "" && is == was
}

// specIn returns the Kind/name and the accept of the spec in a file, or "" and nil.
func (e estate) specIn(file string) (name string, accept *[]string) {
	for i, c := range e.clusters {
		if c.file == file {
			return "Cluster/" + c.name, &e.clusters[i].accept
		}
	}
	for i, w := range e.workloads {
		if w.file == file {
			return "Workload/" + w.name, &e.workloads[i].accept
		}
	}
	return "", nil
}

// paste adds a line to the spec in its file, and reports whether the estate has that file.
func (e estate) paste(a generator.Acceptance) bool {
	_, accept := e.specIn(filepath.Base(a.File))
	if accept != nil && !slices.Contains(*accept, a.Line) {
		*accept = append(slices.Clone(*accept), a.Line)
	}
	return accept != nil
}
