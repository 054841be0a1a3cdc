package main

import (
	"fmt"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator"
)

func TestPlanIsColouredOnlyOnATerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for _, effect := range generator.Effects() {
		report := planReport{changes: []generator.Change{{Kind: "Secret", Name: "a", Effect: effect, Message: "m"}}}
		if got, _ := report.text(&console{}); got != effect+": Secret/a: m\n" {
			t.Errorf("%s gives %q", effect, got)
		}
		if got, _ := report.text(&console{isTerminal: true}); !strings.HasPrefix(got, "\x1b[") || strings.HasPrefix(got, "\x1b[m") {
			t.Errorf("%s has no colour: %q", effect, got)
		}
	}
}

func changesOf(count int, effect string) (changes []generator.Change) {
	for i := range count {
		name := fmt.Sprint("vm-", i)
		changes = append(changes, generator.Change{
			Kind: "VirtualMachine", Namespace: "shop", Name: name, Effect: effect, Path: "spec.defaults.rng",
			Message: strings.Repeat("something happens, ", 15) + "so: virtctl restart " + name + " -n shop",
		})
	}
	return changes
}

func TestOnlyWhatNeedsNoConsentIsFolded(t *testing.T) {
	for _, effect := range generator.Effects() {
		for _, isAccepted := range []bool{false, true} {
			changes, want := changesOf(10, effect), 1
			if changes[0].NeedsConsent() {
				want = len(changes)
			}
			for i := range changes {
				changes[i].Accepted = isAccepted
			}
			report := planReport{changes: changes}
			text, _ := report.text(&console{})
			if lines, rows := strings.Count(text, "\n"), strings.Count(report.markdown(), "`spec.defaults.rng`"); lines != want || rows != want {
				t.Errorf("%s, accepted %t: %d lines and %d rows, want %d", effect, isAccepted, lines, rows, want)
			}
		}
	}
}

func TestAChangeThatDiffersIsNotFolded(t *testing.T) {
	for name, edit := range map[string]func(*generator.Change){
		"effect":  func(c *generator.Change) { c.Effect = "update" },
		"kind":    func(c *generator.Change) { c.Kind = "Secret" },
		"group":   func(c *generator.Change) { c.Group = "example.com" },
		"cause":   func(c *generator.Change) { c.Path = "spec.vms.vm-5.rng" },
		"message": func(c *generator.Change) { c.Message = "2Gi " + c.Message },
	} {
		changes := changesOf(10, "restart")
		edit(&changes[5])
		if entries := (planReport{changes: changes}).entries(); len(entries) != 2 || len(entries[0]) != 9 || entries[1][0].Name != "vm-5" {
			t.Errorf("with another %s, there are %d entries", name, len(entries))
		}
	}
}

func TestANameThatIsAWordOfTheMessageIsFoldedToo(t *testing.T) {
	var changes []generator.Change
	for _, name := range strings.Fields("it data restart next a web-1") {
		command := "virtctl restart " + name
		changes = append(changes, generator.Change{
			Name: name, Effect: "restart", Message: "data is added; it takes a next restart: " + command, Command: command,
		})
	}
	if entries := (planReport{changes: changes}).entries(); len(entries) != 1 {
		t.Errorf("there are %d entries", len(entries))
	}
}

func TestLongMarkdownPlanNamesAllThatNeedsConsent(t *testing.T) {
	changes := changesOf(1_000, "outage")
	got := planReport{changes: changes}.markdown()
	if len(got) > 65_536 || strings.Contains(got, "Left out") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-200:])
	}
	for _, c := range changes {
		if !strings.Contains(got, "`"+c.Name+"`") {
			t.Fatalf("%s is not named", c.Name)
		}
	}
}

func TestMarkdownPlanFitsAComment(t *testing.T) {
	report := planReport{changes: changesOf(10_000, "outage")}
	got := report.markdown()
	if len(got) > 65_536 || !strings.Contains(got, "10000 outage") || !strings.Contains(got, "Left out") || !strings.Contains(got, "`--allow outage`") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-200:])
	}
	if report.printsAll = true; !strings.Contains(report.markdown(), "`VirtualMachine/vm-9999`") {
		t.Error("--all leaves something out")
	}
}
