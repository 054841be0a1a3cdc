package e2e

import (
	"encoding/json"
	"errors"
	"os/exec"
	"slices"
)

// testPlanForetells drops disks in every way there is, and holds what virtwave plan says of each to what Argo CD then does.
func testPlanForetells(s *site) {
	t := s.t
	s.deploy(
		"stays: {disks: {kept: {size: 1Gi}, scratch: {size: 1Gi, retain: false}}}",
		"plain: {}",
		"loose: {disk: {retain: false}}",
		"owner: {disk: {owned: true}}",
		"passing: {disk: {owned: true, retain: false}}",
	)
	fates := []struct{ disk, vm, effect string }{
		{"stays-kept", "stays", "orphan"},
		{"stays-scratch", "stays", "data-loss"},
		{"plain-root", "plain", "orphan"},
		{"loose-root", "loose", "data-loss"},
		{"owner-root", "owner", "orphan"},
		{"passing-root", "passing", "data-loss"},
	}
	before := map[string]string{}
	for _, fate := range fates {
		s.awaitDisk(fate.disk, "Succeeded")
		before[fate.disk] = s.diskIdentity(fate.disk)
	}

	s.render("stays: {}")
	plan := s.plan()
	s.push()
	s.converge()
	for _, fate := range fates {
		// A disk that a VM owns may be reported under the VM.
		if !slices.Contains(plan, plannedChange{"DataVolume", fate.disk, fate.effect}) && !slices.Contains(plan, plannedChange{"VirtualMachine", fate.vm, fate.effect}) {
			t.Errorf("the plan does not call %s %s: %v", fate.disk, fate.effect, plan)
		}
		if fate.effect == "data-loss" {
			s.awaitGone(t, dataVolumes, s.name, fate.disk)
			s.awaitGone(t, claims, s.name, fate.disk)
		}
	}
	// Last, so that the garbage collector has had its turn.
	for _, fate := range fates {
		if fate.effect == "orphan" {
			must(t, expect("the disk "+fate.disk, s.diskIdentity(fate.disk), before[fate.disk]))
		}
	}
}

type plannedChange struct{ Kind, Name, Effect string }

// plan compares the work tree with the last commit, which must be a change that plan would stop.
func (s *site) plan() []plannedChange {
	command := exec.Command("virtwave", "plan", "--base", "HEAD", "--format", "json", "specs")
	command.Dir = s.dir
	output, err := command.Output()
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed || exit.ExitCode() != 1 {
		s.t.Errorf("virtwave plan: %v, want exit status 1\n%s", err, output)
		return nil
	}
	var changes []plannedChange
	if err := json.Unmarshal(output, &changes); err != nil {
		s.t.Fatalf("virtwave plan: %v\n%s", err, exit.Stderr)
	}
	return changes
}
