package main

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

type planFlags struct {
	base       string
	allowed    allowances
	format     *choice
	allowEmpty bool
	all        bool
}

func planCommand() *cobra.Command {
	var flags planFlags
	command := &cobra.Command{
		Use:   "plan {OLD NEW | --base GITREF PATH...}",
		Short: "Say what a change will do on the cluster",
		Long: "Say what a change will do on the cluster: one line a change, worst first, with the spec field that caused it and what to do.\n" +
			"Changes that read alike and need no consent share a line.\n" +
			"OLD is a spec, a folder of specs, a rendered tree or plain manifests. With --base, it is each PATH as git has it.\n" +
			"The effects manual, outage, orphan, rejected and data-loss make it exit 1, unless a new line of the spec's accept, or --allow, accepts them.",
		Example: "  virtwave plan rendered/web web.yaml\n  virtwave plan --base HEAD .\n" +
			"  virtwave plan --base origin/main . --format markdown\n  virtwave plan --base HEAD . --allow outage:VirtualMachine/web",
		RunE: func(command *cobra.Command, paths []string) error {
			return flags.run(paths, command.Flags().Changed("base"))
		},
	}
	command.Flags().StringVar(&flags.base, "base", "", "compare each PATH with how it was in `GITREF`")
	command.Flags().Var(&flags.allowed, "allow",
		"accept the changes of an effect, or only those to the object [CLUSTER:][NAMESPACE/]Kind[.group]/name; may be repeated")
	flags.format = formatFlag(command, "text", "json", "markdown")
	allowEmptyFlag(command, &flags.allowEmpty)
	allFlag(command, &flags.all)
	completeFlag(command, "allow", generator.Effects()...)
	return command
}

func (f *planFlags) run(paths []string, usesGit bool) error {
	stderr := newConsole(os.Stderr).unfoldable(f.all)
	options := environmentOptions(stderr)
	options.AllowEmpty = f.allowEmpty
	var changes []generator.Change
	var diagnostics generator.Diagnostics
	switch {
	case usesGit && (f.base == "" || len(paths) == 0 || slices.Contains(paths, "-")):
		return errors.New("--base takes a git revision, and specs or folders in the repository, as in `--base HEAD .`")
	case usesGit:
		changes, diagnostics = generator.PlanSince(f.base, paths, options)
	case len(paths) != 2:
		return errors.New("name OLD and NEW, or compare with git as in `--base HEAD .`")
	case paths[0] == "-" && paths[1] == "-":
		return errors.New("only one of OLD and NEW can be standard input")
	default:
		changes, diagnostics = generator.Plan(paths[0], paths[1], options)
	}
	if err := stderr.report(diagnostics); err != nil {
		return err
	}
	complaints, report := f.allowed.apply(changes), planReport{changes, f.all}
	switch stdout := newConsole(os.Stdout); f.format.value {
	case "json":
		if err := printJSON(changes); err != nil {
			return err
		}
	case "markdown":
		stdout.printf("%s", report.markdown())
	default:
		lines, isFolded := report.text(stdout)
		stdout.printf("%s", lines)
		stderr.printf("%s\n", report.summary())
		if isFolded {
			stderr.printf("Changes that read alike are one entry; --all prints each.\n")
		}
	}
	for _, complaint := range complaints {
		stderr.printf("%s\n", complaint)
	}
	if len(report.blocking()) > 0 {
		stderr.printf("%s", report.advice())
		return errReported
	}
	return nil
}
