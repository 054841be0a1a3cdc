package spec

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// extend merges the chain of specs that root extends under it. It adds them to chain, and reports false if a link is broken.
func (l *Loader) extend(root *document.Node, diags *diag.List, chain *Chain) (*document.Node, bool) {
	*chain = append(*chain, root)
	reference := root.At("spec", "extends")
	if reference.Kind != document.String {
		return root, true
	}
	base := l.referenced(reference, root.At("kind").Text, diags)
	switch {
	case base == nil:
		return root, false
	case slices.Contains(*chain, base):
		diags.Add(diag.SpecReference, reference, "%q leads back to this spec; break the circle", reference.Text)
		return root, false
	case len(*chain)+1 > maxExtends: // base is one of the specs too.
		diags.Add(diag.LimitExceeded, reference, "extends goes past the limit of %d specs; shorten the chain", maxExtends)
		return root, false
	}
	base, ok := l.extend(base, diags, chain)
	if inherited := base.At("spec"); inherited.Kind != document.Mapping {
		diags.Add(diag.SpecReference, reference, "%q has no spec to inherit; give it one", reference.Text)
		return root, false
	}
	return root.With(merge(base.At("spec").Without("abstract"), root.At("spec"), diags)), ok
}

// inheritGitOps leaves out path and name, which would make the two trees collide.
func inheritGitOps(root *document.Node, cluster *Cluster, diags *diag.List) *document.Node {
	settings := cluster.At("spec", "gitops")
	if settings.Kind != document.Mapping {
		return root
	}
	inherited := cluster.At("spec").WithChildren([]*document.Node{settings.Without("path", "name")})
	return root.With(merge(inherited, root.At("spec"), diags))
}

// declineKeys turns each VM's `sshKeys: null` into an empty list. Otherwise the cluster's keys, which apply where a VM has none, would take its place.
func declineKeys(n *document.Node) *document.Node {
	if n.Key == "sshKeys" && n.Kind == document.Null && isVM(n.Parent()) {
		empty := n.WithChildren(nil)
		empty.Kind = document.List
		return empty
	}
	leadsToVMs := n.Parent() == nil || isVM(n) || slices.Contains([]string{"spec", "vms", "instances"}, n.Key)
	if n.Kind != document.Mapping || !leadsToVMs {
		return n
	}
	children := make([]*document.Node, len(n.Children))
	for i, child := range n.Children {
		children[i] = declineKeys(child)
	}
	return n.WithChildren(children)
}
