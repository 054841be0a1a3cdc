package firstboot

import (
	_ "embed"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/outline"
)

var (
	//go:embed modules.yaml
	modulesText string
	//go:embed network.yaml
	networkText string
	//go:embed ignition.yaml
	ignitionText string

	modulesOutline  = outline.Lazy(modulesText)
	networkOutline  = outline.Lazy(networkText)
	ignitionOutline = outline.Lazy(ignitionText)
)

// checkOutline holds a part of cloud-init's data to an outline that need not be complete: an unknown key counts only as a near miss.
// It reports whether it found nothing.
func (c checker) checkOutline(shape *outline.Outline, config *document.Node) bool {
	before := c.diags.Len()
	for _, problem := range shape.Check(config.Plain()) {
		switch at := config.At(problem.Keys...); {
		case problem.Fault != outline.UnknownField:
			c.diags.Add(diag.CloudInitType, at, "%s", problem.Message)
		case problem.Nearest != "":
			c.diags.Add(diag.CloudInitKey, placeOfKey(at), "cloud-init has no %s here; write %s", nameOfKey(at), problem.Nearest)
		}
	}
	return c.diags.Len() == before
}
