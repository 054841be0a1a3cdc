package render

import (
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/installer"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// buildInstall adds the install configs, for patches to reach.
func buildInstall(c *spec.Cluster, b *bundle.Bundle) {
	b.Documents = installer.Documents(c)
}

// finishInstall runs after finish, because the Secret holds the patched configs and no Application may deliver it.
func finishInstall(c *spec.Cluster, b *bundle.Bundle) {
	// A partial build excuses patches that match nothing, but the install configs are never what it skipped.
	for _, patch := range installer.MissedPatches(b) {
		b.ReportUnmatched(patch, c.Diags)
	}
	installer.Check(c, b)
	installer.WithholdPasswords(b)
	if secret := installer.Secret(c, b); secret != nil {
		b.Add(secret)
	}
}
