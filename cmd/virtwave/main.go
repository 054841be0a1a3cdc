// Command virtwave renders VMs and clusters on OpenShift from small specs.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitOK = iota
	exitInput
	exitUsage
)

// errReported ends a command whose findings are already printed.
var errReported = errors.New("failed")

// inputError is a failure that is the input's fault but no diagnostic. Any other error is wrong usage.
type inputError struct{ error }

func main() {
	tuneGarbageCollector()
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (status int) {
	stderr := newConsole(os.Stderr)
	defer func() {
		if bug := recover(); bug != nil {
			stderr.printf("virtwave: internal error: %v; please report it with the spec that caused it\n", bug)
			status = exitInput
		}
	}()
	root := rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteC()
	switch _, isInput := errors.AsType[inputError](err); {
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
		return exitInput
	case isInput:
		stderr.printf("virtwave: %s\n", err)
		return exitInput
	}
	stderr.printf("virtwave: %s\nRun '%s --help' for usage.\n", err, command.CommandPath())
	return exitUsage
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "virtwave",
		Short: "Render OpenShift VMs and clusters, and the Argo CD tree that delivers them, from small specs",
		Long: "virtwave renders OpenShift VMs and clusters, and the Argo CD tree that delivers them, from small specs.\n" +
			"With no command and a ResourceList on standard input, it is a KRM function for kustomize and kpt.",
		Example: "  virtwave init > web.yaml\n  virtwave render web.yaml -o .",
		Version: currentVersion(),

		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 || isExecPlugin(args) {
				return nil
			}
			if suggestions := command.SuggestionsFor(args[0]); len(suggestions) > 0 {
				return fmt.Errorf("unknown command %q; did you mean %s?", args[0], suggestions[0])
			}
			return fmt.Errorf("unknown command %q", args[0])
		},
		RunE: runFunction,
	}
	root.AddCommand(
		renderCommand(),
		checkCommand(),
		importCommand(),
		planCommand(),
		listCommand(),
		installerCommand(),
		cmpCommand(),
	)
	root.AddCommand(initCommand(), graphCommand(), explainCommand(), schemaCommand(), versionCommand())
	addCompletion(root)
	root.SetVersionTemplate("virtwave {{.Version}}\n")
	return root
}
