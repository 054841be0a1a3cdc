package platform

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// Checker holds the checks of an install that several platforms make, and what those have found so far.
type Checker struct {
	*spec.ClusterSpec
	Cluster *spec.Cluster
	Diags   *diag.List
	// Claims are this cluster's alone: two specs may be alternatives for the same hardware.
	Claims valid.Claims
	// MachineNetworkIsSound is false after a mistake that would put every address outside it.
	MachineNetworkIsSound bool
}

// NewChecker returns a Checker that reports to the Cluster's diagnostics.
func NewChecker(c *spec.Cluster) *Checker {
	return &Checker{ClusterSpec: &c.Spec, Cluster: c, Diags: c.Diags, Claims: valid.Claims{}}
}

// Ignore warns about each of the fields under n that is written.
func (c *Checker) Ignore(n *document.Node, why string, fields ...string) {
	for _, field := range fields {
		if at := n.At(field); at.Present() {
			c.Diags.Add(diag.IgnoredField, at, "%s has no effect %s", field, why)
		}
	}
}

// LongForm locates a field of a value that may be written as that field alone.
func LongForm(n *document.Node, field string) *document.Node {
	if n.Kind == document.Mapping {
		return n.At(field)
	}
	return n
}
