package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by `make dist`.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print virtwave's version",
		Example: "  virtwave version",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return printText("virtwave " + currentVersion() + "\n") },
	}
}
