package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain FIELD|RULE",
		Short:   "Describe a field of a spec, or a diagnostic's rule",
		Example: "  virtwave explain workload.spec.vms.memory\n  virtwave explain cluster.spec.pools\n  virtwave explain invalid-quantity",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			// Without a space after it, a dot can go on to the next level.
			return generator.ExplainTopics(start), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a field under workload.spec or cluster.spec, or the rule in a diagnostic's brackets")
			}
			text, err := generator.Explain(args[0])
			if err != nil {
				return inputError{err}
			}
			return printText(text)
		},
	}
}

func printText(text string) error {
	if _, err := os.Stdout.WriteString(text); err != nil {
		return inputError{err}
	}
	return nil
}
