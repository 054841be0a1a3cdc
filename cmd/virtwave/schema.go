package main

import (
	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/schemas"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of both kinds, for completion and hover text in editors",
		Example: "  virtwave schema > virtwave.schema.json",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return printText(schemas.JSON()) },
	}
}
