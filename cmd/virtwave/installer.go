package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func installerCommand() *cobra.Command {
	var dir, pullSecret, secrets string
	command := &cobra.Command{
		Use:   "installer SPEC -o DIR",
		Short: "Write the folder that a cluster is installed from",
		Long: "Write the configs that openshift-install reads, with the pull secret and passwords, and the Terraform, DNS records and README that this Cluster needs.\n" +
			"It deletes nothing, so it is safe to run again over a folder that holds credentials and Terraform state.",
		Example: "  virtwave installer cluster.yaml -o install --pull-secret ~/pull-secret.json\n" +
			"  virtwave installer vsphere.yaml -o install --pull-secret ~/pull-secret.json --secrets ~/secrets.yaml\n" +
			"  virtwave installer okd.yaml -o install",
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return errors.New("name one Cluster spec, or - for standard input")
			case dir == "" || dir == "-":
				return errors.New("add -o DIR, the folder to write")
			case args[0] == "-" && pullSecret == "-":
				return errors.New("standard input can hold the spec or the pull secret, not both")
			case secrets == "-" && (args[0] == "-" || pullSecret == "-"):
				return errors.New("standard input can hold only one of the spec, the pull secret and the secrets")
			}
			stderr := newConsole(os.Stderr)
			options := environmentOptions(stderr)
			options.SecretsFile = secrets
			written, diagnostics := generator.WriteInstaller(dir, args[0], pullSecret, options)
			if err := stderr.report(diagnostics); err != nil {
				return err
			}
			stderr.printf("%s: %s written; go on with %s\n", dir, plural(len(written), "file"), filepath.Join(dir, "README.md"))
			return nil
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "write the files in `DIR`")
	command.Flags().StringVar(&pullSecret, "pull-secret", "", "read the pull secret from `FILE`, or - for standard input; OKD and ROSA need none")
	command.Flags().StringVar(&secrets, "secrets", "",
		"read passwords from the YAML mapping in `FILE`, or - for standard input: vcenterUser, vcenterPassword, and each ${secrets.NAME} of the spec")
	return command
}
