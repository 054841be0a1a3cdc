// Package handwritten turns the resources and patches that either kind may list into parts of a bundle.
package handwritten

import (
	"encoding/json"
	"regexp"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Patches compiles each patch once, however many VMs inherit it.
type Patches struct {
	// platform is a Cluster's spec.platform, or nil.
	platform *document.Node
	diags    *diag.List
	compiled map[*document.Node]*bundle.Patch
}

// NewPatches returns a compiler that reports malformed patches, and leaves them out.
func NewPatches(diags *diag.List) *Patches {
	return &Patches{diags: diags, compiled: map[*document.Node]*bundle.Patch{}}
}

// ForSpec compiles patches that may reach any object.
func (p *Patches) ForSpec(written []spec.Patch) []*bundle.Patch {
	return p.compileAll(written, "", nil)
}

// ClusterPatches compiles a Cluster's, which may also override the fields of its platform.
func ClusterPatches(c *spec.Cluster) []*bundle.Patch {
	patches := NewPatches(c.Diags)
	patches.platform = c.Spec.At("platform")
	return patches.ForSpec(c.Spec.Patches)
}

// ForVM compiles patches that reach only one VM's objects, and by default the VirtualMachine.
func (p *Patches) ForVM(written []spec.Patch, objects []*bundle.Object) []*bundle.Patch {
	return p.compileAll(written, "VirtualMachine", objects)
}

func (p *Patches) compileAll(written []spec.Patch, defaultKind string, among []*bundle.Object) []*bundle.Patch {
	var patches []*bundle.Patch
	for _, patch := range written {
		compiled, known := p.compiled[patch.Node()]
		if !known {
			compiled = p.compile(patch, defaultKind)
			p.compiled[patch.Node()] = compiled
		}
		if compiled != nil {
			narrowed := *compiled
			narrowed.Among = among
			patches = append(patches, &narrowed)
		}
	}
	return patches
}

func (p *Patches) compile(patch spec.Patch, defaultKind string) *bundle.Patch {
	if patch.Patch == nil || patch.Target != nil && patch.At("target", "kind").Kind != document.String {
		return nil // The decoder has reported it.
	}
	compiled := &bundle.Patch{Origin: patch.Node(), Kind: defaultKind, Overrides: p.overridden}
	var err error
	if target := patch.Target; target != nil {
		compiled.Kind = target.Kind
		// Compiled bare first, so that a stray parenthesis cannot escape the anchors.
		if _, err = regexp.Compile(target.Name); err == nil && target.Name != "" {
			compiled.Name, err = regexp.Compile("^(?:" + target.Name + ")$")
		}
		if err != nil {
			p.diags.Add(diag.InvalidPatch, patch.At("target", "name"), "%q is not a regular expression; write .* where a shell would take *", target.Name)
			return nil
		}
	}
	if compiled.Kind == "" {
		p.diags.Add(diag.MissingField, patch.At("target"), "a patch needs a target; add one, such as target: {kind: VirtualMachine}")
		return nil
	}
	compiled.Body, err = json.Marshal(patch.Patch.Plain())
	if err != nil || patch.Patch.Kind != document.Mapping && patch.Patch.Kind != document.List {
		p.diags.Add(diag.InvalidPatch, patch.Patch, "a patch is a mapping to merge or a list of operations; write it as YAML, not as text after |")
		return nil
	}
	return compiled
}
