package main

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "check PATH...",
		Short:   "Report every mistake in specs",
		Example: "  virtwave check .\n  virtwave check web.yaml --strict --format json",
		Args:    needsPaths,
	}
	format := formatFlag(command, "text", "json")
	strict := command.Flags().Bool("strict", false, "fail on warnings too")
	var allowEmpty bool
	allowEmptyFlag(command, &allowEmpty)
	var target string
	targetFlag(command, &target)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		stderr := newConsole(os.Stderr)
		options := environmentOptions(stderr)
		options.AllowEmpty, options.Target = allowEmpty, target
		diagnostics := generator.Check(paths, options)
		if format.value == "text" {
			_ = stderr.report(diagnostics) // The status is decided below, for both formats.
		} else if err := printJSON(diagnostics); err != nil {
			return err
		}
		if diagnostics.HasErrors() || *strict && slices.ContainsFunc(diagnostics, func(d generator.Diagnostic) bool { return d.Severity == "warning" }) {
			return errReported
		}
		return nil
	}
	return command
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return inputError{err}
	}
	return nil
}
