package main

import (
	"bytes"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

// isExecPlugin recognises kustomize's legacy convention: one argument, the config's temporary file.
func isExecPlugin(args []string) bool {
	_, hasRoot := os.LookupEnv("KUSTOMIZE_PLUGIN_CONFIG_ROOT")
	_, hasConfig := os.LookupEnv("KUSTOMIZE_PLUGIN_CONFIG_STRING")
	return (hasRoot || hasConfig) && len(args) == 1
}

// runFunction reports on standard error too, because kustomize never shows results.
func runFunction(command *cobra.Command, args []string) error {
	stderr := newConsole(os.Stderr)
	options := environmentOptions(stderr)
	// Under kustomize the working directory may be any base, so a source path of "." says nothing about the root.
	if working, _ := os.Getwd(); options.Repository == working {
		options.Repository = ""
	}
	if isExecPlugin(args) {
		config, err := os.ReadFile(args[0])
		if err != nil {
			return inputError{err}
		}
		return stderr.report(generator.RunExecPlugin(os.Stdout, bytes.NewReader(config), options))
	}
	if info, err := os.Stdin.Stat(); err != nil || info.Mode()&os.ModeCharDevice != 0 {
		stderr.printf("%s\n", command.UsageString())
		return errors.New("give a command, or a ResourceList on standard input")
	}
	return stderr.report(generator.RunFunction(os.Stdout, options))
}
