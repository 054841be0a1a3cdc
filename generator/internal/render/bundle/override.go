package bundle

import (
	"bytes"
	"encoding/json"

	kjson "sigs.k8s.io/json"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// overridesIn leaves out handwritten objects: a patch is the only way to change one that is inherited.
func (p *Patch) overridesIn(o *Object, encoded []byte, after untyped.Map) []*document.Node {
	var before untyped.Map
	if p.Overrides == nil || o.Handwritten || !p.mayChange(encoded) || kjson.UnmarshalCaseSensitivePreserveInts(encoded, &before) != nil {
		return nil
	}
	return p.Overrides(o, before, after)
}

// mayChange is false for a merge patch that only adds, as none of the keys that it sets is in the object. Most do.
func (p *Patch) mayChange(encoded []byte) bool {
	var sets func(value any) bool
	sets = func(value any) bool {
		entries, _ := value.(untyped.Map)
		for key, below := range entries {
			if _, isMapping := below.(untyped.Map); isMapping && sets(below) || !isMapping && bytes.Contains(encoded, []byte(key+`":`)) {
				return true
			}
		}
		return false
	}
	var merged untyped.Map
	return json.Unmarshal(p.Body, &merged) != nil || sets(merged)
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
