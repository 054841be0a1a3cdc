package main

import (
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list PATH...",
		Short:   "List the VMs of specs, with their sizes and addresses",
		Long:    "List the VMs of specs, a row each. The table ends with each cluster's totals of CPU, memory and storage.",
		Example: "  virtwave list .\n  virtwave list . | grep -w 10.1.10.11\n  virtwave list . --format csv > vms.csv",
		Args:    needsPaths,
	}
	format := formatFlag(command, "table", "csv", "json")
	var target string
	targetFlag(command, &target)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		stderr := newConsole(os.Stderr)
		options := environmentOptions(stderr)
		options.Target = target
		return stderr.report(generator.List(os.Stdout, paths, format.value, options))
	}
	return command
}
