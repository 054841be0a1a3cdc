package spec

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/internal/consent"
)

func checkAccept(common *Common, diags *diag.List) {
	for i, line := range common.Accept {
		if _, err := consent.ParseLine(line); err != nil {
			diags.Add(diag.InvalidAccept, common.At("accept").Item(i), "this does not name one effect on one object; %s", err)
		}
	}
}

// Chain is a spec's own document, followed by those that it extends.
type Chain []*document.Node

// AcceptLines returns the lines of accept as a document has them.
func AcceptLines(root *document.Node) []*document.Node {
	if list := root.At("spec", "accept"); list.Kind != document.String {
		return list.Items()
	}
	return []*document.Node{root.At("spec", "accept")}
}

// AddedAccept returns the lines of accept that were written since an earlier version of the spec, which is nil for a new one.
// What a spec inherits from a file that it did not extend before is no addition, since no diff shows it.
func (c Chain) AddedAccept(earlier Chain) []*document.Node {
	for i, root := range c {
		var was *document.Node
		if i < len(earlier) {
			was = earlier[i]
		} else if i > 0 {
			break
		}
		if root.At("spec").Has("accept") {
			had := map[string]bool{}
			for _, line := range AcceptLines(was) {
				had[line.Text] = true
			}
			return slices.DeleteFunc(slices.Clone(AcceptLines(root)), func(line *document.Node) bool { return had[line.Text] })
		}
		if root.At("spec", "extends").Text != was.At("spec", "extends").Text {
			break
		}
	}
	return nil
}
