package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func graphCommand() *cobra.Command {
	return describing(&cobra.Command{
		Use:     "graph PATH...",
		Short:   "Draw the Applications, waves and objects of specs",
		Example: "  virtwave graph web.yaml\n  virtwave graph web.yaml --format mermaid",
	}, generator.Graph, "text", "mermaid")
}

func listCommand() *cobra.Command {
	return describing(&cobra.Command{
		Use:     "list PATH...",
		Short:   "List the VMs of specs, with their sizes and addresses",
		Long:    "List the VMs of specs, a row each. The table ends with each cluster's totals of CPU, memory and storage.",
		Example: "  virtwave list .\n  virtwave list . | grep -w 10.1.10.11\n  virtwave list . --format csv > vms.csv",
	}, generator.List, "table", "csv", "json")
}

type describer func(w io.Writer, paths []string, format string, options generator.Options) generator.Diagnostics

// describing completes a command that prints a view of specs in one of the formats.
func describing(command *cobra.Command, describe describer, formats ...string) *cobra.Command {
	format := formatFlag(command, formats...)
	var target string
	targetFlag(command, &target)
	command.Args = needsPaths
	command.RunE = func(_ *cobra.Command, paths []string) error {
		stderr := newConsole(os.Stderr)
		options := environmentOptions(stderr)
		options.Target = target
		return stderr.report(describe(os.Stdout, paths, format.value, options))
	}
	return command
}
