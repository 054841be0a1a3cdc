package bundle

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

// SpecAnnotation marks every object with its spec as Kind/name, so that the KRM function can tell its earlier output.
const SpecAnnotation = "virtwave.dev/spec"

// Bundle is everything that one spec renders to.
type Bundle struct {
	// Kind, Name and Target are the spec's.
	Kind, Name, Target string
	Origin             diag.Locator
	// Path is the tree's folder in the repository.
	Path string
	// RootOnly is set when Argo CD renders everything but the root Application itself.
	RootOnly bool

	Objects []*Object
	// Retired are built and patched like the others, so that their patches still match, but are not delivered.
	Retired   []*Object
	Documents []*Document
	Patches   []*Patch
	// OnCluster finds what the spec's Cluster delivers. It is nil if there is none.
	OnCluster kube.Finder
}

// Document is an installer input. It is no Kubernetes object, but patches reach it.
type Document struct {
	// Kind is what a patch's target calls it, such as InstallConfig.
	Kind string
	// File is its name in the installer's folder.
	File string
	// Value is a typed struct, or a map once patched.
	Value any
	// WithPasswords is set if the spec writes passwords out. Value then lacks them, as trees and streams must.
	WithPasswords any
	// PatchedBy is the last patch that changed it, if any.
	PatchedBy diag.Locator
	// FolderOnly documents are in the installer's folder, but in no tree or stream.
	FolderOnly bool
}

// Owner names the spec as Kind/name.
func (b *Bundle) Owner() string { return b.Kind + "/" + b.Name }

// Add appends objects.
func (b *Bundle) Add(objects ...*Object) {
	for _, o := range objects {
		if o.RetiredBy != nil {
			b.Retired = append(b.Retired, o)
		} else {
			b.Objects = append(b.Objects, o)
		}
	}
}

// Configs returns the documents that a tree or stream carries.
func (b *Bundle) Configs() []*Document {
	return slices.DeleteFunc(slices.Clone(b.Documents), func(d *Document) bool { return d.FolderOnly })
}

// Root returns the root Application, or nil.
func (b *Bundle) Root() *Object {
	for _, o := range b.Objects {
		if o.Role == RootApplication {
			return o
		}
	}
	return nil
}
