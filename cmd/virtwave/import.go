package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func importCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "import PATH...",
		Short: "Turn existing manifests and install configs into specs",
		Long: "import prints specs that render to the VMs, disks, Services, Routes, install configs and MachineSets it is given.\n" +
			"It proves that before printing. What it cannot carry is named; it then prints the rest and exits 1.\n" +
			"An OpenShift Template stands for what it makes with its default parameters.",
		Example: "  virtwave import manifests/ > shop.yaml\n" +
			"  oc get vm,dv,svc,route -n shop -o yaml | virtwave import - > shop.yaml\n" +
			"  virtwave import install-config.yaml metadata.json machinesets/ --version 4.17 > cluster.yaml",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a manifest, a folder, or - for standard input")
			}
			return nil
		},
	}
	options := generator.ImportOptions{Stdin: os.Stdin}
	command.Flags().StringVarP(&options.Namespace, "namespace", "n", "", "the namespace of objects that name none")
	command.Flags().StringVar(&options.RepoURL, "repo-url", "", "the git repository that Argo CD reads")
	command.Flags().StringVar(&options.Version, "version", "", "a cluster's OpenShift version, such as 4.17")
	var all bool
	allFlag(command, &all)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		stderr := newConsole(os.Stderr).unfoldable(all)
		imported, diagnostics := generator.Import(os.Stdout, paths, options)
		err := stderr.report(diagnostics)
		if imported.Specs > 0 {
			stderr.printf("imported %s into %s: %d lines for %d, or %d%% of the source\n", plural(imported.Objects, "object"), plural(imported.Specs, "spec"),
				imported.Lines, imported.SourceLines, 100*imported.Lines/imported.SourceLines)
		}
		return err
	}
	return command
}
