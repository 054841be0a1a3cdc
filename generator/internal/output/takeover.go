package output

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/paths"
)

// formerOwner returns the Kind/name that a bundle's tree was written under before its spec was renamed, or "".
// The tree is the same one if its root Application is, and no spec of the old name still renders there.
func (c *Comparison) formerOwner(b *bundle.Bundle, declared func() []spec.DeclaredTree) string {
	name := c.onDisk(rootFile(b.Path))
	owner := ownerOfFile(name)
	if owner == b.Owner() || !strings.HasPrefix(owner, b.Kind+"/") || b.Root() == nil {
		return ""
	}
	written := manifest.Read([]string{name}, nil, &diag.List{}).Objects
	if len(written) != 1 || written[0].ID() != b.Root().ID() ||
		slices.ContainsFunc(declared(), func(d spec.DeclaredTree) bool { return d.Owner == owner && d.Path == b.Path }) {
		return ""
	}
	return owner
}

// ReportReplaced warns of each tree that would change although another file's spec renders to it too,
// as after a spec is copied and keeps its name. declared is called only if a tree would lose or change a file.
func (c *Comparison) ReportReplaced(declared func() []spec.DeclaredTree, diags *diag.List) {
	isSeen := map[*tree]bool{}
	for _, change := range c.Changes {
		t := change.of
		if change.Action == Create || isSeen[t] || t.specFile == "" {
			continue
		}
		isSeen[t] = true
		for _, other := range declared() {
			if other.Path == t.path && paths.Real(other.File) != paths.Real(t.specFile) {
				diags.Add(diag.ReplacedTree, diag.Location{File: t.specFile}, "this replaces the tree at %s, which is that of %s in %s "+
					"too, and Argo CD prunes what only that spec has; give one of the two another name or gitops.path",
					t.path, other.Owner, paths.Short(other.File))
			}
		}
	}
}
