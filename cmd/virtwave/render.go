package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

type renderFlags struct {
	root, selection, target         string
	check, failOnChange, allowEmpty bool
}

func renderCommand() *cobra.Command {
	var flags renderFlags
	command := &cobra.Command{
		Use:   "render PATH...",
		Short: "Print the objects of specs, or write their trees",
		Long:  "Print every object as one YAML stream, or write each spec's tree. A PATH is a spec, a folder to search, or -.",
		Example: "  virtwave render web.yaml\n  virtwave render web.yaml --select root\n" +
			"  virtwave render . -o .\n  virtwave render . -o . --check",
		Args: needsPaths,
		RunE: func(command *cobra.Command, paths []string) error {
			return flags.run(paths, command.Flags().Changed("output"))
		},
	}
	command.Flags().StringVarP(&flags.root, "output", "o", "", "write each tree at `ROOT`/<gitops.path>")
	command.Flags().BoolVar(&flags.check, "check", false, "with -o: write nothing, list what is stale, and exit 1 if anything is")
	command.Flags().BoolVar(&flags.failOnChange, "fail-on-change", false, "with -o: write, list what changed, and exit 1 if anything did, or a tree is orphaned or has a stray file")
	command.Flags().StringVar(&flags.selection, "select", "", "print only `PART`: root, applications, resources, install, or a child's name")
	targetFlag(command, &flags.target)
	allowEmptyFlag(command, &flags.allowEmpty)
	command.MarkFlagsMutuallyExclusive("check", "fail-on-change")
	completeFlag(command, "select", "root", "applications", "resources", "install")
	return command
}

func (f renderFlags) run(paths []string, writesTrees bool) error {
	stderr := newConsole(os.Stderr)
	options := environmentOptions(stderr)
	options.AllowEmpty, options.Target = f.allowEmpty, f.target
	switch {
	case !writesTrees && (f.check || f.failOnChange):
		return errors.New("--check and --fail-on-change compare trees; add -o ROOT")
	case !writesTrees:
		options.Select = f.selection
		return stderr.report(generator.Render(os.Stdout, paths, options))
	case f.root == "" || f.root == "-":
		return errors.New("-o takes the repository's folder, such as .; leave it out to print a stream")
	case f.selection != "":
		return errors.New("a tree is always written whole; drop --select or -o")
	}
	operation := generator.WriteTrees
	if f.check {
		operation = generator.CheckTrees
	}
	report, diagnostics := operation(f.root, paths, options)
	if err := stderr.report(diagnostics); err != nil {
		return err
	}
	return f.summarise(report, stderr)
}

func (f renderFlags) summarise(report generator.TreeReport, stderr *console) error {
	trees := plural(len(report.Trees), "tree")
	if len(report.Trees) == 1 {
		trees = filepath.Join(f.root, report.Trees[0])
	}
	changed := len(report.Created) + len(report.Updated) + len(report.Removed)
	leftOver := len(report.Orphaned) + len(report.Stray)
	switch {
	case f.check && changed+leftOver == 0:
		stderr.printf("%s: up to date, %s\n", trees, plural(len(report.Unchanged), "file"))
		return nil
	case f.check:
		f.list([]string{"missing", "stale", "extra", "orphaned", "stray"},
			report.Created, report.Updated, report.Removed, report.Orphaned, report.Stray)
		if changed > 0 {
			stderr.printf("%s: %s out of date; run again without --check\n", trees, plural(changed, "file"))
		}
		return errReported
	case f.failOnChange:
		f.list([]string{"created", "updated", "removed", "orphaned", "stray"},
			report.Created, report.Updated, report.Removed, report.Orphaned, report.Stray)
	}
	stderr.printf("%s: %d created, %d updated, %d removed, %d unchanged\n",
		trees, len(report.Created), len(report.Updated), len(report.Removed), len(report.Unchanged))
	switch {
	case !f.failOnChange:
		return nil
	case changed+leftOver > 0:
		return errReported
	}
	return requireTreesInCommit(f.root, report)
}

func (f renderFlags) list(labels []string, groups ...[]string) {
	stdout := newConsole(os.Stdout)
	for i, files := range groups {
		for _, file := range files {
			stdout.printf("%s: %s\n", stdout.paint(yellow, labels[i]), filepath.Join(f.root, file))
		}
	}
}
