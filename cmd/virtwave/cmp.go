package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"virtwave.dev/virtwave/generator"
)

func cmpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cmp",
		Short: "Generate manifests as Argo CD's config management plugin",
		Long: "Generate manifests as Argo CD's config management plugin. Argo CD runs it in the Application's source path,\n" +
			"and passes the parameters spec (a file; default: the specs in that folder), target and select in the environment.",
		Example: "  PARAM_SPEC=web.yaml PARAM_SELECT=applications virtwave cmp",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			stderr := newConsole(os.Stderr)
			options := environmentOptions(stderr)
			parameters, err := pluginParameters()
			if err != nil {
				return inputError{err}
			}
			options.Select, options.Target = parameters["select"], parameters["target"]
			return stderr.report(generator.RenderPlugin(os.Stdout, parameters["spec"], options))
		},
	}
}

// pluginParameters refuses unknown names: a misspelt select would otherwise widen what is synced.
func pluginParameters() (map[string]string, error) {
	parameters := map[string]string{"spec": os.Getenv("PARAM_SPEC"), "target": os.Getenv("PARAM_TARGET"), "select": os.Getenv("PARAM_SELECT")}
	var given []struct {
		Name   string  `json:"name"`
		String *string `json:"string"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(os.Getenv("ARGOCD_APP_PARAMETERS"), "null")), &given); err != nil {
		return nil, fmt.Errorf("ARGOCD_APP_PARAMETERS is not a list of parameters: %w", err)
	}
	for _, parameter := range given {
		if _, known := parameters[parameter.Name]; !known || parameter.String == nil {
			return nil, fmt.Errorf("the plugin has no string parameter %q; it takes spec, target and select", parameter.Name)
		}
		parameters[parameter.Name] = *parameter.String
	}
	return parameters, nil
}
