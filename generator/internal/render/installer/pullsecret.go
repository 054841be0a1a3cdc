package installer

import (
	"bytes"
	"encoding/json"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// okdPullSecret is the stand-in from OKD's documentation: its images are public, but the installer demands an entry.
const okdPullSecret = `{"auths":{"fake":{"auth":"aWQ6cGFzcwo="}}}`

const pullSecretPage = "https://console.redhat.com/openshift/install/pull-secret"

// DefaultPullSecret returns the pull secret of a user who gave none, or reports that one is needed.
func DefaultPullSecret(c *spec.Cluster, diags *diag.List) string {
	// A misspelt distribution is reported already, and may have been meant as okd.
	if written := c.Spec.At("distribution"); c.Spec.Installs() && (!written.Present() || written.Text == spec.OCP) {
		diags.Add(diag.InvalidPullSecret, c, "installing OpenShift takes a pull secret; download yours from %s and add --pull-secret FILE", pullSecretPage)
	}
	return okdPullSecret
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
