package firstboot

import (
	"fmt"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

func itemsAt(mapping *document.Node, key string) []*document.Node {
	if !mapping.Has(key) {
		return nil
	}
	return mapping.At(key).Items()
}

// nullsAsAbsent returns a copy in which a null has no value, as the guest reads it. Its key stays, since that may be a mistake.
func nullsAsAbsent(n *document.Node) *document.Node {
	children := make([]*document.Node, len(n.Children))
	for i, child := range n.Children {
		children[i] = nullsAsAbsent(child)
	}
	if n = n.WithChildren(children); n.Kind == document.Null {
		n.Kind, n.Text = document.Absent, ""
	}
	return n
}

var plainKey = lazy.Regexp(`^[A-Za-z][\w-]{0,39}$`)

// isPlainKey is false for what may be a secret that YAML took for a key, as in {root:secret} or {secret}.
func isPlainKey(entry *document.Node) bool {
	return entry.Kind > document.Null && plainKey().MatchString(entry.Key)
}

// nameOfKey follows "has no" in a message about an unknown key.
func nameOfKey(entry *document.Node) string {
	if isPlainKey(entry) {
		return fmt.Sprintf("key %q", entry.Key)
	}
	return "such key"
}

// placeOfKey points at a key, which its path names only if that is safe.
func placeOfKey(entry *document.Node) diag.Location {
	at := entry.KeyLocation()
	if !isPlainKey(entry) && !slices.Contains(knownKeys, entry.Key) {
		at.Path = entry.Parent().Location().Path
	}
	return at
}
