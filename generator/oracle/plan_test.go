// Package oracle holds plan to a simulated Argo CD, over random estates and random edits.
//
// The simulation reads only the rendered trees and shares no code with plan, so that one mistake cannot be in both.
package oracle

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator"
	"virtwave.dev/virtwave/internal/testtool"
)

const (
	defaultSeeds       = 150
	defaultDayTwoSeeds = 50
)

// rareSeeds give commits that plan once got wrong, and that the first seeds do not reach.
var rareSeeds = []int{
	599, 602, 669, 702, 776, 807, 893, 1029, 1049, 3701,
	firstDayTwoSeed + 155, firstDayTwoSeed + 515, firstDayTwoSeed + 856, firstDayTwoSeed + 1735,
}

// seedsUpTo gives the first seeds of each range, and the rare ones.
func seedsUpTo(plain, dayTwo int) []int {
	all := slices.Clone(rareSeeds)
	for seed := range plain {
		all = append(all, seed)
	}
	for n := range dayTwo {
		all = append(all, firstDayTwoSeed+n)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

var (
	seeds       = flag.Int("seeds", defaultSeeds, "how many random commits to plan")
	dayTwoSeeds = flag.Int("day-two-seeds", defaultDayTwoSeeds, "how many more to plan that grow, rename and retire")
	keep        = flag.String("keep", "", "a folder in which to keep the specs and trees of each seed that fails")
)

// TestPlanReportsWhatArgoCDDeletes runs one seed with -run 'TestPlanReportsWhatArgoCDDeletes/^17$'.
func TestPlanReportsWhatArgoCDDeletes(t *testing.T) {
	for _, seed := range seedsUpTo(*seeds, *dayTwoSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			tr, diagnostics := newTrial(t, seed, dir)
			if tr == nil {
				t.Skipf("it does not render: %v", diagnostics)
			}
			planned := planBetween(tr.specs("old"), tr.specs("new"))
			t.Run("specs", func(t *testing.T) { tr.check(t, planned, tr.judgeRetiredGrowth) })
			if seed%3 == 0 && tr.before.treesTellClusters() {
				t.Run("trees", func(t *testing.T) { tr.check(t, planBetween(tr.trees("old"), tr.specs("new"))) })
			}
			if seed%10 == 0 {
				t.Run("base", tr.checkPlanSince)
			}
			if triesAccept(seed) {
				t.Run("accept", func(t *testing.T) { tr.checkAccept(t, planned) })
			}
			if t.Failed() {
				t.Logf("seed %d, with the hub on %s:\n%s", seed, tr.before.home, strings.Join(tr.log, "\n"))
				keepFiles(t, seed, dir)
			}
		})
	}
}

// treesTellClusters is false if only a Workload's spec says which Cluster it belongs to.
func (e estate) treesTellClusters() bool {
	return !slices.ContainsFunc(e.workloads, func(w workload) bool { return w.names && !w.listed })
}

// outcome is what a plan returns.
type outcome struct {
	changes     []generator.Change
	diagnostics generator.Diagnostics
}

func planBetween(old, next string) outcome {
	changes, diagnostics := generator.Plan(old, next, generator.Options{})
	return outcome{changes, diagnostics}
}

// checkPlanSince commits the old specs with their trees, and puts the new ones in their place.
func (tr *trial) checkPlanSince(t *testing.T) {
	program, dir := testtool.Path(t, "git"), t.TempDir()
	git := func(args ...string) {
		command := exec.Command(program, args...)
		// Inside a hook, git's own variables would point at the repository under test.
		command.Dir, command.Env = dir, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, output)
		}
	}
	checkOut := func(side string) {
		must(t, os.CopyFS(dir, os.DirFS(tr.trees(side))))
		must(t, os.CopyFS(filepath.Join(dir, "specs"), os.DirFS(tr.specs(side))))
	}
	git("init")
	checkOut("old")
	git("add", "--all")
	git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message", "Add the estate")
	git("rm", "-r", ".")
	checkOut("new")
	changes, diagnostics := generator.PlanSince("HEAD", []string{filepath.Join(dir, "specs")}, generator.Options{})
	tr.check(t, outcome{changes, diagnostics}, tr.judgeRetiredGrowth)
}

func (tr *trial) check(t *testing.T, planned outcome, more ...func([]change) []string) {
	if planned.diagnostics.HasErrors() {
		t.Fatalf("both sides render, yet the plan fails: %v", planned.diagnostics)
	}
	changes := decodeChanges(t, planned.changes)
	faults := tr.judge(changes)
	for _, judge := range more {
		faults = append(faults, judge(changes)...)
	}
	if len(faults) > 0 {
		t.Errorf("the plan is wrong:\n%s", strings.Join(faults, "\n"))
	}
}

func keepFiles(t *testing.T, seed int, dir string) {
	if *keep == "" {
		t.Log("to look at the specs and trees, run again with -keep DIR")
		return
	}
	kept := filepath.Join(*keep, fmt.Sprint("seed-", seed))
	must(t, os.RemoveAll(kept))
	must(t, os.CopyFS(kept, os.DirFS(dir)))
	t.Logf("the specs and trees are in %s", kept)
}
