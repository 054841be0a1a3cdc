package main

import (
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func graphCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "graph PATH...",
		Short:   "Draw the Applications, waves and objects of specs",
		Example: "  virtwave graph web.yaml\n  virtwave graph web.yaml --format mermaid",
		Args:    needsPaths,
	}
	format := formatFlag(command, "text", "mermaid")
	var target string
	targetFlag(command, &target)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		stderr := newConsole(os.Stderr)
		options := environmentOptions(stderr)
		options.Target = target
		return stderr.report(generator.Graph(os.Stdout, paths, format.value, options))
	}
	return command
}
