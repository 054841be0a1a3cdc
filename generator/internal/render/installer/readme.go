package installer

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// guide adds the steps that are the same on every platform.
type guide struct {
	*platform.Guide
	on platform.Platform
	// needed are the files that must be committed with the spec, relative to its folder.
	needed []string
}

func readme(c *spec.Cluster, documents []*bundle.Document, needed []string) []byte {
	g := &guide{platform.NewGuide(c, settingsOf(documents), overlayFile(c)), platforms.Of(c), needed}
	g.Say("Run these in order, in this folder unless a step says otherwise. To change a file here, change the spec and run `virtwave installer` again.")
	if names := secretNames(documents); names != nil {
		g.Say("That needs `--secrets` again, with %s. The configs here hold those values, so keep this folder to yourself.",
			strings.Join(names, ", "))
	}
	if g.Installs() || g.IsService() {
		g.on.Guide(g.Guide)
	} else {
		g.joinExisting()
	}
	if join := g.on.Join(); join != nil {
		join.Guide(g.Guide)
	}
	g.grow()
	return g.Bytes()
}
