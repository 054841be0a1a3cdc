package plan

import (
	"bytes"
	"os"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// rewindBroken takes each old spec that is not YAML back to its last version that was, and reports whether it found any.
// Nothing can have been rendered from the broken text, so that version is what the cluster has.
func (b *base) rewindBroken(old *side, ref string, diags *diag.List) (isRewound bool) {
	for _, d := range old.diags.Sorted() {
		file, isInside := relativeTo(b.dir, d.File)
		if content, err := os.ReadFile(d.File); b.err != nil || !isInside || err != nil || !mayBeSpec(content) || isYAML(content) {
			continue
		}
		versions, isWhole, err := b.Versions(file, document.MaxFileBytes+1)
		at := diag.Location{File: ref + ":" + file}
		switch last := slices.IndexFunc(versions, isYAML); {
		case err != nil:
			b.err = err
		case last >= 0:
			b.err, isRewound = os.WriteFile(d.File, versions[last], 0o600), true
			diags.Add(diag.DoubtfulBase, at, "the old spec is not valid YAML, so its last version that was stands in for it")
		case isWhole:
			b.err, isRewound = os.Remove(d.File), true
			diags.Add(diag.DoubtfulBase, at, "the old spec has never been valid YAML, so everything in it counts as new")
		}
	}
	return isRewound && b.err == nil
}

func isYAML(content []byte) bool {
	var diags diag.List
	text, err := document.ReadText(bytes.NewReader(content))
	document.Parse(text, &document.Origin{}, &diags)
	return err == nil && !diags.HasErrors()
}
