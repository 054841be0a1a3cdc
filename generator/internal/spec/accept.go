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
func AcceptLines(root *document.Node) []*document.Node { return acceptIn(root.At("spec")) }

func acceptIn(body *document.Node) []*document.Node {
	if list := body.At("accept"); list.Kind != document.String {
		return list.Items()
	}
	return []*document.Node{body.At("accept")}
}

// AcceptLines returns every line in the documents, whichever target it is for.
func (c Chain) AcceptLines() (lines []*document.Node) {
	for _, root := range c {
		lines = append(lines, AcceptLines(root)...)
		for _, entry := range root.At("spec", "targets").Children {
			lines = append(lines, acceptIn(entry)...)
		}
	}
	return lines
}

// AddedAccept returns the lines of accept that were written for a target since an earlier version of the spec, which is nil for a new one.
// What a spec inherits from a file that it did not extend before is no addition, since no diff shows it.
func (c Chain) AddedAccept(target string, earlier Chain) []*document.Node {
	if target == "" {
		return c.addedAt(earlier, "spec")
	}
	return append(c.addedAt(earlier, "spec"), c.addedAt(earlier, "spec", "targets", target)...)
}

// addedAt looks at the nearest document that has accept under the keys.
func (c Chain) addedAt(earlier Chain, keys ...string) []*document.Node {
	for i, root := range c {
		var was *document.Node
		if i < len(earlier) {
			was = earlier[i]
		} else if i > 0 {
			break
		}
		if body := root.At(keys...); body.Has("accept") {
			had := map[string]bool{}
			for _, line := range acceptIn(was.At(keys...)) {
				had[line.Text] = true
			}
			return slices.DeleteFunc(slices.Clone(acceptIn(body)), func(line *document.Node) bool { return had[line.Text] })
		}
		if root.At("spec", "extends").Text != was.At("spec", "extends").Text {
			break
		}
	}
	return nil
}
