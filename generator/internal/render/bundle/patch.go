package bundle

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "sigs.k8s.io/json"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// Patch changes the objects or documents that it targets.
type Patch struct {
	// Origin is where it was written. Several VMs may inherit one patch, and it need match for only one of them.
	Origin diag.Locator
	Kind   string
	// Name matches whole names; nil matches all.
	Name *regexp.Regexp
	// Body is a JSON merge patch, or a JSON patch if it is a list.
	Body json.RawMessage
	// Among narrows the patch to one VM's objects.
	Among []*Object
	// Overrides, if set, returns the spec's fields that lose their effect when a built object goes from before to after.
	Overrides func(o *Object, before, after untyped.Map) []*document.Node

	overridden []*document.Node
}

const maxPatchedBytes = 64 << 20

// ApplyPatches applies the bundle's patches in order, and returns those that matched nothing.
func (b *Bundle) ApplyPatches(diags *diag.List) (unmatched []*Patch) {
	if len(b.Patches) == 0 {
		return nil
	}
	byKind := map[string][]*Object{}
	for _, o := range slices.Concat(b.Objects, b.Retired) {
		byKind[o.ID().Kind] = append(byKind[o.ID().Kind], o)
	}
	matched, copied := map[diag.Locator]bool{}, 0
	for _, patch := range b.Patches {
		candidates := patch.Among
		if candidates == nil {
			candidates = byKind[patch.Kind]
		}
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(o *Object) bool { return o.Borrowed || !patch.Matches(o.ID().Kind, o.Body.GetName()) })
		if copied += len(candidates) * len(patch.Body); copied > maxPatchedBytes {
			diags.Add(diag.LimitExceeded, patch.Origin, "with a copy for each object, the patches are past the limit of %d MiB; make them smaller", maxPatchedBytes>>20)
			return nil
		}
		matched[patch.Origin] = matched[patch.Origin] || len(candidates) > 0
		patch.applyToEach(candidates, diags)
		for _, document := range b.Documents {
			if !patch.Matches(document.Kind, b.Name) {
				continue
			}
			matched[patch.Origin] = true
			if _, patched, err := patch.apply(document.Value); err != nil {
				patch.reportFailure(document.File, err, diags)
			} else {
				document.Value, document.PatchedBy = patched, patch.Origin
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(b.Patches), func(patch *Patch) bool { return matched[patch.Origin] })
}

// Matches reports whether the patch targets what has this kind and name.
func (p *Patch) Matches(kind, name string) bool {
	return kind == p.Kind && (p.Name == nil || p.Name.MatchString(name))
}

// applyToEach works on all cores, and reports in the objects' order.
func (p *Patch) applyToEach(objects []*Object, diags *diag.List) {
	if len(objects) == 0 {
		return
	}
	var merged untyped.Map
	_ = kjson.UnmarshalCaseSensitivePreserveInts(p.Body, &merged) // A JSON patch is a list, and leaves it nil.
	adding := p.additionFor(objects[0].Body, merged)
	type outcome struct {
		overridden []*document.Node
		err        error
	}
	outcomes := parallel.Map(objects, func(o *Object) outcome {
		body, overridden := adding.applyTo(o.Body), []*document.Node(nil)
		if body == nil {
			encoded, patched, err := p.apply(o.Body)
			if err != nil {
				return outcome{err: err}
			}
			overridden, body = p.overridesIn(o, encoded, merged, patched), kube.Typed(&unstructured.Unstructured{Object: patched})
		}
		if o.PatchedBy != nil {
			o.EarlierPatches = append(o.EarlierPatches, o.PatchedBy)
		}
		o.Body, o.PatchedBy = body, p.Origin
		return outcome{overridden: overridden}
	})
	for i, result := range outcomes {
		if p.overridden = append(p.overridden, result.overridden...); result.err != nil {
			p.reportFailure(objects[i].ID().String(), result.err, diags)
		}
	}
}

func (p *Patch) reportFailure(target string, err error, diags *diag.List) {
	diags.Add(diag.InvalidPatch, p.Origin, "the patch cannot be applied to %s: %s; compare its paths with the rendered object", target, err)
}

func (p *Patch) apply(value any) (before []byte, patched map[string]any, err error) {
	var encoded []byte
	if before, err = kube.JSON(value); err == nil {
		encoded, err = p.applyToJSON(before)
	}
	if err == nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(encoded, &patched)
	}
	if err == nil && patched == nil {
		err = errors.New("it leaves no object")
	}
	return before, patched, err
}

func (p *Patch) applyToJSON(encoded []byte) ([]byte, error) {
	if p.Body[0] != '[' {
		return jsonpatch.MergePatch(encoded, p.Body)
	}
	return applyOperations(p.Body, encoded)
}

// ReportUnmatched says what a patch that matched nothing could have targeted.
func (b *Bundle) ReportUnmatched(patch *Patch, diags *diag.List) {
	names := map[string][]string{}
	candidates := patch.Among
	if candidates == nil {
		candidates = b.Objects
		for _, document := range b.Documents {
			names[document.Kind] = []string{b.Name}
		}
	}
	for _, o := range candidates {
		if id := o.ID(); !o.Borrowed {
			names[id.Kind] = append(names[id.Kind], id.Name)
		}
	}
	if ofKind := names[patch.Kind]; ofKind != nil {
		diags.Add(diag.PatchNoMatch, patch.Origin, "the target's name matches no %s; it must match a whole name, such as %s",
			patch.Kind, strings.Join(ofKind[:min(len(ofKind), 3)], ", "))
		return
	}
	diags.Add(diag.PatchNoMatch, patch.Origin, "nothing of kind %q is rendered; %s", patch.Kind, diag.Instead(patch.Kind, slices.Sorted(maps.Keys(names))))
}
