package main

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator"
)

func TestPlanIsColouredOnlyOnATerminal(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for _, effect := range generator.Effects() {
		report := planReport{changes: []generator.Change{{Kind: "Secret", Name: "a", Effect: effect, Message: "m"}}}
		if got, want := report.text(&console{}), effect+": Secret/a: m\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := report.text(&console{isTerminal: true}); !strings.HasPrefix(got, "\x1b[") || strings.HasPrefix(got, "\x1b[m") {
			t.Errorf("%s has no colour: %q", effect, got)
		}
	}
}

func TestMarkdownPlanFitsAComment(t *testing.T) {
	var report planReport
	for range 5_000 {
		report.changes = append(report.changes, generator.Change{Kind: "VirtualMachine", Name: "web", Effect: "outage", Message: "it is deleted"})
	}
	got := report.markdown()
	if len(got) > 65_536 || !strings.Contains(got, "5000 outage") || !strings.Contains(got, "Left out") || !strings.Contains(got, "`--allow outage`") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-200:])
	}
}
