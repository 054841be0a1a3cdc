package document

import (
	"math"
	"strconv"
	"strings"
)

// Plain converts the tree to the values that encoding/json works with, for free-form content.
func (n *Node) Plain() any {
	switch n.Kind {
	case Mapping:
		entries := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			entries[child.Key] = child.Plain()
		}
		return entries
	case List:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.Plain()
		}
		return items
	case Bool:
		return n.isTrue()
	case Int, Float:
		return n.number()
	case Null, Absent:
		return nil
	default:
		return n.Text
	}
}

func (n *Node) isTrue() bool { return strings.EqualFold(n.Text, "true") }

// number gives an int64 for every whole number, since kustomize hands 2.0 over as 2.
func (n *Node) number() any {
	digits := strings.ReplaceAll(n.Text, "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return whole
	}
	fraction, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil:
		return n.Text
	case fraction == math.Trunc(fraction) && math.Abs(fraction) < 1<<53:
		return int64(fraction)
	}
	return fraction
}

// Walk visits the node and everything below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// FlattenLists replaces each Kubernetes List among the documents by its items.
func FlattenLists(documents []*Node) []*Node {
	var objects []*Node
	for _, root := range documents {
		if items := root.At("items"); strings.HasSuffix(root.At("kind").Text, "List") && items.Kind == List {
			objects = append(objects, FlattenLists(items.Children)...)
		} else {
			objects = append(objects, root)
		}
	}
	return objects
}
