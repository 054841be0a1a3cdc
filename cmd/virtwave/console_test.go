package main

import (
	"os"
	"path/filepath"
	"testing"

	"virtwave.dev/virtwave/generator"
)

func TestConsoleOnATerminal(t *testing.T) {
	for name, test := range map[string]struct{ noColour, want string }{
		"in colour": {"", "\r\x1b[K1 of 2 files written\r\x1b[Ka.yaml: \x1b[1;31merror:\x1b[0m bad [rule]\n"},
		"NO_COLOR":  {"1", "\r\x1b[K1 of 2 files written\r\x1b[Ka.yaml: error: bad [rule]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("NO_COLOR", test.noColour)
			file, err := os.Create(filepath.Join(t.TempDir(), "screen"))
			must(t, err)
			terminal := &console{file: file, isTerminal: true}
			terminal.progress("files written", 1, 2)
			terminal.progress("files written", 2, 2)
			if terminal.report(generator.Diagnostics{{File: "a.yaml", Severity: "error", Message: "bad", Rule: "rule"}}) == nil {
				t.Error("an error did not fail the command")
			}
			must(t, file.Close())
			if got, _ := os.ReadFile(file.Name()); string(got) != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
