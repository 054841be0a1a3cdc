package bundle

import (
	"bytes"

	kjson "sigs.k8s.io/json"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// overridesIn leaves out handwritten objects: a patch is the only way to change one that is inherited.
// merged is the patch's body if it is a merge patch. Most of those only add, which spares decoding the object.
func (p *Patch) overridesIn(o *Object, encoded []byte, merged, after untyped.Map) []*document.Node {
	if p.Overrides == nil || o.Handwritten || merged != nil && !setsKeyIn(merged, encoded) {
		return nil
	}
	var before untyped.Map
	if kjson.UnmarshalCaseSensitivePreserveInts(encoded, &before) != nil {
		return nil
	}
	return p.Overrides(o, before, after)
}

// setsKeyIn reports whether any key that a merge patch gives a value to occurs in an object's JSON.
func setsKeyIn(merged untyped.Map, encoded []byte) bool {
	for key, value := range merged {
		if below, isMapping := value.(untyped.Map); isMapping && setsKeyIn(below, encoded) || !isMapping && bytes.Contains(encoded, []byte(key+`":`)) {
			return true
		}
	}
	return false
}

// ReportOverrides warns of the fields that the applied patches took the effect from. One of each name stands for a whole fleet's.
func (b *Bundle) ReportOverrides(diags *diag.List) {
	type finding struct {
		patch diag.Locator
		key   string
	}
	isReported := map[finding]bool{}
	for _, patch := range b.Patches {
		isOverridden := map[string]bool{}
		for _, field := range patch.overridden {
			isOverridden[field.Location().Path] = true
		}
		for _, field := range patch.overridden {
			if found := (finding{patch.Origin, field.Key}); !isReported[found] && !isOverridden[field.Parent().Location().Path] {
				isReported[found] = true
				diags.Add(diag.PatchOverrides, patch.Origin, "this overrides %s (%s), so edits to that do not reach what it patches; "+
					"keep one of the two",
					field.Location().Path, field.Location())
			}
		}
	}
}
