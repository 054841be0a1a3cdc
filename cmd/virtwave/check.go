package main

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

type checkFlags struct {
	format                             *choice
	target                             string
	silence                            []string
	strict, allowEmpty, all, manifests bool
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report every mistake in specs, or in plain manifests",
		Example: "  virtwave check .\n  virtwave check web.yaml --strict --format json\n  virtwave check . --format github\n" +
			"  kustomize build overlays/prod | virtwave check --manifests -",
		Args: needsPaths,
		RunE: func(_ *cobra.Command, paths []string) error { return flags.run(paths) },
	}
	flags.format = formatFlag(command, "text", "json", "sarif", "github")
	command.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&flags.manifests, "manifests", false, "check Kubernetes manifests instead of specs")
	command.Flags().StringSliceVar(&flags.silence, "silence", nil, "with --manifests: turn `RULE` off; may be repeated")
	allowEmptyFlag(command, &flags.allowEmpty)
	targetFlag(command, &flags.target)
	allFlag(command, &flags.all)
	command.MarkFlagsMutuallyExclusive("manifests", "target")
	return command
}

func (f checkFlags) run(paths []string) error {
	stderr := newConsole(os.Stderr).unfoldable(f.all)
	options := environmentOptions(stderr)
	options.AllowEmpty, options.Target = f.allowEmpty, f.target
	var diagnostics generator.Diagnostics
	switch {
	case f.manifests:
		diagnostics = generator.CheckManifests(paths, f.silence, options)
	case f.silence != nil:
		return errors.New("--silence is for --manifests; a spec lists the rules to turn off under spec.silence")
	default:
		diagnostics = generator.Check(paths, options)
	}
	var err error
	switch f.format.value {
	case "json":
		err = printJSON(diagnostics)
	case "sarif":
		err = printJSON(sarifOf(diagnostics))
	case "github":
		err = printText(workflowCommands(diagnostics))
	default:
		_ = stderr.report(diagnostics) // The status is decided below, for every format.
	}
	if err == nil && (diagnostics.HasErrors() || f.strict && hasWarnings(diagnostics)) {
		return errReported
	}
	return err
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
