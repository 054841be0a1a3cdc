package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func installerCommand() *cobra.Command {
	var dir, pullSecret string
	command := &cobra.Command{
		Use:   "installer SPEC -o DIR",
		Short: "Write the folder that a cluster is installed from",
		Long: "Write the configs that openshift-install reads, with the pull secret, and the Terraform, DNS records and README that this Cluster needs.\n" +
			"It deletes nothing, so it is safe to run again over a folder that holds credentials and Terraform state.",
		Example: "  virtwave installer cluster.yaml -o install --pull-secret ~/pull-secret.json\n  virtwave installer okd.yaml -o install",
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return errors.New("name one Cluster spec, or - for standard input")
			case dir == "" || dir == "-":
				return errors.New("add -o DIR, the folder to write")
			case args[0] == "-" && pullSecret == "-":
				return errors.New("standard input can hold the spec or the pull secret, not both")
			}
			stderr := newConsole(os.Stderr)
			written, diagnostics := generator.WriteInstaller(dir, args[0], pullSecret, environmentOptions(stderr))
			if err := stderr.report(diagnostics); err != nil {
				return err
			}
			stderr.printf("%s: %s written; go on with %s\n", dir, plural(len(written), "file"), filepath.Join(dir, "README.md"))
			return nil
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "write the files in `DIR`")
	command.Flags().StringVar(&pullSecret, "pull-secret", "", "read the pull secret from `FILE`, or - for standard input; OKD and ROSA need none")
	return command
}
