package main

import (
	"cmp"
	"embed"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

//go:embed templates
var templates embed.FS

var (
	templateNames   = []string{"linux", "windows", "single-node", "aws"}
	templateAliases = map[string]string{"vm": "linux", "sno": "single-node"}
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [" + strings.Join(templateNames, "|") + "]",
		Short: "Print a commented spec to start from",
		Long: "Print a commented spec that renders as it stands: a Linux VM (the default), a Windows VM,\n" +
			"a single-node cluster, or a cluster on AWS.",
		Example:   "  virtwave init > web.yaml\n  virtwave init single-node > cluster.yaml",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: templateNames,
		RunE: func(_ *cobra.Command, args []string) error {
			name := append(args, templateNames[0])[0]
			text, err := templates.ReadFile("templates/" + cmp.Or(templateAliases[name], name) + ".yaml")
			if err != nil {
				return fmt.Errorf("there is no template %q; write one of %s", name, strings.Join(templateNames, ", "))
			}
			return printText(string(text))
		},
	}
}
