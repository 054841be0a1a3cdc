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

// AddedAccept returns the lines of accept that were written for a target since an earlier version of the spec, which is nil for a new one.
// What a spec inherits from a file that it did not extend before is no addition, since no diff shows it.
func (c Chain) AddedAccept(target string, earlier Chain) []*document.Node {
	places := [][]string{{"spec"}}
	if target != "" {
		places = append(places, []string{"spec", "targets", target})
	}
	var added []*document.Node
	for _, place := range places {
		lines, was := c.acceptAt(place, earlier)
		had := map[string]bool{}
		for _, either := range places {
			for _, line := range acceptIn(was.At(either...)) {
				had[line.Text] = true
			}
		}
		added = append(added, slices.DeleteFunc(slices.Clone(lines), func(line *document.Node) bool { return had[line.Text] })...)
	}
	return added
}

// acceptAt returns the lines of the nearest document that has accept in the place, and the earlier version of that document.
func (c Chain) acceptAt(place []string, earlier Chain) (lines []*document.Node, was *document.Node) {
	for i, root := range c {
		if i < len(earlier) {
			was = earlier[i]
		} else if i > 0 {
			break
		}
		if root.At(place...).Has("accept") {
			return acceptIn(root.At(place...)), was
		}
		if root.At("spec", "extends").Text != was.At("spec", "extends").Text {
			break
		}
	}
	return nil, nil
}
