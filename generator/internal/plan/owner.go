package plan

import (
	"cmp"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// sharedNames holds each Kind/name that several specs of one side have, as the overlays of one base do.
type sharedNames map[string]bool

func sharedNamesOf(sides ...*side) sharedNames {
	shared := sharedNames{}
	for _, s := range sides {
		first := map[string]spec.Spec{}
		for _, one := range s.specs {
			name := spec.DeclarationOf(one.Head().Node()).Owner
			if first[name] == nil {
				first[name] = one
			} else if first[name] != one {
				shared[name] = true
			}
		}
	}
	return shared
}

// ownerOf tells specs of one name apart by their trees, or without gitops, by their namespaces.
func (shared sharedNames) ownerOf(name string, root *document.Node) string {
	if !shared[name] {
		return name
	}
	return name + " at " + cmp.Or(root.At("spec", "gitops", "path").Text, root.At("spec", "namespace").Text, "its default path")
}

// nameOf returns the Kind/name of an owner.
func nameOf(owner string) string {
	name, _, _ := strings.Cut(owner, " ")
	return name
}

// assumeOwners tells apart the specs of one name behind a tree or stream, whose annotations give only the name.
// An object belongs where its counterpart does, or failing that, where its Application does.
func assumeOwners(s *state) {
	for _, o := range s.objects {
		if other := o.counterpart; o.built == nil && other != nil && nameOf(other.owner) == o.owner {
			o.owner = other.owner
		}
	}
	for _, o := range s.objects {
		for app := o.app; o.built == nil && app != nil; app = app.app {
			if nameOf(app.owner) == o.owner {
				o.owner = app.owner
			}
		}
	}
}
