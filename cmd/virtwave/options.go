package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"virtwave.dev/virtwave/generator"
)

// environmentOptions reads what the process's surroundings say. None of it changes an object.
func environmentOptions(stderr *console) generator.Options {
	options := generator.Options{Stdin: os.Stdin, UnderArgoCD: os.Getenv("ARGOCD_APP_NAME") != "", Repository: argoCDRepository()}
	if stderr.isTerminal {
		options.Progress = stderr.progress
	}
	return options
}

// argoCDRepository is the working directory less the Application's source path, as the plugin's copy has no .git.
// It is "" elsewhere, as in a kustomize base outside that path.
func argoCDRepository() string {
	source, isSet := os.LookupEnv("ARGOCD_APP_SOURCE_PATH")
	working, err := os.Getwd()
	if source = filepath.Clean(string(filepath.Separator) + source); !isSet || err != nil {
		return ""
	}
	if source == string(filepath.Separator) {
		return working
	}
	root, isUnder := strings.CutSuffix(working, source)
	if !isUnder {
		return ""
	}
	return root
}

func needsPaths(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name a spec, a folder, or - for standard input")
	}
	return nil
}

// choice is a flag's value out of a fixed set.
type choice struct {
	value   string
	allowed []string
}

var _ pflag.Value = (*choice)(nil)

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("write one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// formatFlag adds --format, whose default is the first of the allowed values.
func formatFlag(command *cobra.Command, allowed ...string) *choice {
	format := &choice{allowed[0], allowed}
	command.Flags().Var(format, "format", "the output's format")
	completeFlag(command, "format", allowed...)
	return format
}

func completeFlag(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func allowEmptyFlag(command *cobra.Command, allowed *bool) {
	command.Flags().BoolVar(allowed, "allow-empty", false, "succeed if the folders hold no spec, as a hook must")
}

func targetFlag(command *cobra.Command, target *string) {
	command.Flags().StringVar(target, "target", "", "of Workloads with targets, take only the one called `NAME`")
}
