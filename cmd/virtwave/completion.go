package main

import (
	"errors"

	"github.com/spf13/cobra"
)

// addCompletion adds cobra's own command, with the examples that every other command's help has.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		if command.Name() != "completion" {
			continue
		}
		command.Example = "  source <(virtwave completion bash)"
		command.RunE = func(*cobra.Command, []string) error { return errors.New("name bash, zsh, fish or powershell") }
		for _, shell := range command.Commands() {
			shell.Example = "  virtwave completion " + shell.Name() + " > virtwave." + shell.Name()
		}
	}
}
