package spec

import "virtwave.dev/virtwave/generator/internal/document"

// weightOf estimates the bytes that one copy of a value takes.
func weightOf(value *document.Node) (weight int) {
	const bytesPerValue = 16
	value.Walk(func(n *document.Node) { weight += bytesPerValue + len(n.Key) + len(n.Text) })
	return weight
}
