package main

import (
	"slices"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryHelpHasAnExample(t *testing.T) {
	for commands := []*cobra.Command{rootCommand()}; len(commands) > 0; commands = slices.Concat(commands[1:], commands[0].Commands()) {
		if commands[0].Example == "" {
			t.Errorf("%s has no example", commands[0].CommandPath())
		}
	}
}
