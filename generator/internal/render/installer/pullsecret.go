package installer

import (
	"bytes"
	"cmp"
	"encoding/json"

	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// okdPullSecret is the stand-in from OKD's documentation: its images are public, but the installer demands an entry.
const okdPullSecret = `{"auths":{"fake":{"auth":"aWQ6cGFzcwo="}}}`

const pullSecretPage = "https://console.redhat.com/openshift/install/pull-secret"

// DefaultPullSecret returns the pull secret of a user who gave none, or reports that one is needed.
// earlier is the ConfigFile that the folder holds already, if any. Its secret is kept, as it may be the only copy.
func DefaultPullSecret(c *spec.Cluster, earlier []byte, earlierAt diag.Locator, diags *diag.List) string {
	var config struct {
		PullSecret string `json:"pullSecret"`
	}
	switch written := c.Spec.At("distribution"); {
	case !c.Spec.Installs():
	// A misspelt distribution is reported already, and may have been meant as okd.
	case !written.Present() || written.Text == spec.OCP:
		diags.Add(diag.InvalidPullSecret, c, "installing OpenShift takes a pull secret; download yours from %s and add --pull-secret FILE", pullSecretPage)
	// The parser's error is not shown, as it might quote the secret.
	case bytes.Contains(earlier, []byte("pullSecret")) && yaml.Unmarshal(earlier, &config) != nil:
		diags.Add(diag.InvalidPullSecret, earlierAt,
			"the pull secret in this file cannot be read, so it would be lost; add --pull-secret FILE, or remove the file")
	}
	return cmp.Or(config.PullSecret, okdPullSecret)
}

// ParsePullSecret checks a pull secret and returns it on one line. No message quotes any part of it, nor a parser's error, which might.
func ParsePullSecret(text []byte, at diag.Locator, diags *diag.List) string {
	var secret struct {
		Auths map[string]struct{ Auth, CredsStore string }
	}
	var compact bytes.Buffer
	problem := ""
	switch {
	case json.Compact(&compact, text) != nil:
		problem = "is not JSON"
	case json.Unmarshal(text, &secret) != nil || len(secret.Auths) == 0:
		problem = "has no registries under auths"
	}
	for _, entry := range secret.Auths {
		if problem == "" && entry.Auth == "" && entry.CredsStore == "" {
			problem = "has a registry with neither auth nor credsStore"
		}
	}
	if problem != "" {
		diags.Add(diag.InvalidPullSecret, at, "the pull secret %s; give the whole file as %s offers it", problem, pullSecretPage)
	}
	return compact.String()
}
