// Package document reads YAML and CSV into trees that remember where each value was written,
// merges them, and decodes them strictly into Go types.
package document

import (
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Kind is what YAML makes of a value.
type Kind uint8

// The kinds of value. Absent stands for a field that was not written.
const (
	Absent Kind = iota
	Null
	String
	Int
	Float
	Bool
	Timestamp
	Binary
	Mapping
	List
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "text", "a number", "a number", "a boolean", "a date", "binary data", "a mapping", "a list"}[k]
}

// Origin is the file that a tree was read from.
type Origin struct {
	// Name is what diagnostics call it.
	Name string
	// Dir is the folder that the files it names are relative to, and Root the one that they must stay in.
	Dir, Root string
	// NoPositions is set when another tool rewrote the text, so that its line numbers would mislead.
	NoPositions bool
	// LinesBefore counts the file's lines ahead of the text, where that is a piece of it.
	LinesBefore int

	sheet *sheet
}

type position struct{ line, column int32 }

// Node is one value. After a merge its children may come from several files.
type Node struct {
	Kind Kind
	// Text is a scalar's value as written.
	Text string
	// Key is the entry's key in its mapping, or its index in its list.
	Key      string
	Children []*Node

	keyKind        Kind
	quoted, inList bool
	at, keyAt      position
	// parent is where the value was written, which is not where merging may have put it.
	parent *Node
	origin *Origin
	// heading is that of the column, for a value from a CSV file.
	heading *string
	// spentNulls is a pointer, which keeps the many nodes without any small.
	spentNulls *[]*Node
}

// Source is embedded in decoded structs to lead rules back to the text.
type Source struct{ node *Node }

// Node returns the value that the struct was decoded from.
func (s Source) Node() *Node { return s.node }

// At returns the value under the keys, present or not.
func (s Source) At(keys ...string) *Node { return s.node.At(keys...) }

// Has reports whether the field was written, even if its value was refused.
func (s Source) Has(key string) bool { return s.node.child(key) != nil }

// Location returns where the struct was written.
func (s Source) Location() diag.Location { return s.node.Location() }

// SourceAt makes a Source for a struct that defaults, not the user, brought into being.
func SourceAt(n *Node) Source { return Source{n} }

func (n *Node) child(key string) *Node {
	if n == nil {
		return nil
	}
	for _, child := range n.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// At returns the value under the keys. One that was not written is Absent, and located at its nearest ancestor.
func (n *Node) At(keys ...string) *Node {
	if n == nil {
		n = &Node{origin: &Origin{}}
	}
	for _, key := range keys {
		next := n.child(key)
		if next == nil {
			next = &Node{Key: key, at: n.start(), keyAt: n.start(), parent: n, origin: n.origin}
		}
		n = next
	}
	return n
}

// Has reports whether the key was written. Unlike At, it allocates nothing for one that was not.
func (n *Node) Has(key string) bool {
	child := n.child(key)
	return child != nil && child.Present()
}

// Item returns a list's entry. A lone scalar stands for a list of one.
func (n *Node) Item(index int) *Node {
	if n.Kind == List && index < len(n.Children) {
		return n.Children[index]
	}
	return n
}

// Items returns a list's entries, and nothing for any other value.
func (n *Node) Items() []*Node {
	if n.Kind != List {
		return nil
	}
	return n.Children
}

// Present reports whether the value was written.
func (n *Node) Present() bool { return n.Kind != Absent }

// Quoted reports whether a scalar was written so that every YAML parser reads it as text.
func (n *Node) Quoted() bool { return n.quoted }

// Origin returns the file that the value was written in.
func (n *Node) Origin() *Origin { return n.origin }

// Parent returns the mapping or list that the value was written in.
func (n *Node) Parent() *Node { return n.parent }

// Location points at a scalar's value, or at the key of a mapping or list.
func (n *Node) Location() diag.Location {
	n = n.At()
	return n.locate(n.start())
}

// KeyLocation points at the entry's key.
func (n *Node) KeyLocation() diag.Location { return n.locate(n.keyAt) }

func (n *Node) start() position {
	if n.Kind == Mapping || n.Kind == List || n.Kind == Null {
		return n.keyAt
	}
	return n.at
}

func (n *Node) locate(at position) diag.Location {
	if n.origin.NoPositions {
		at = position{}
	}
	at.line += int32(n.origin.LinesBefore)
	return diag.Location{File: n.origin.Name, Line: int(at.line), Column: int(at.column), Path: n.pathWithColumn()}
}

// pathWithColumn names a cell's column too, unless the path spells it already.
func (n *Node) pathWithColumn() string {
	written := n
	for written.Kind == Absent && written.parent != nil {
		written = written.parent
	}
	if written.heading == nil || written != n && written.Kind == Mapping {
		return n.path()
	}
	path := written.path()
	if strings.HasSuffix(path, "."+*written.heading) {
		return path
	}
	return path + " (" + columnName(*written.heading) + ")"
}

// IsCell reports whether the value comes from a cell of a CSV file.
func (n *Node) IsCell() bool { return n.heading != nil }

func (n *Node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.inList:
		return n.parent.path() + "[" + n.Key + "]"
	case strings.ContainsFunc(n.Key, func(r rune) bool { return !strconv.IsPrint(r) }):
		return n.parent.path() + "[" + strconv.Quote(n.Key) + "]"
	case n.parent.parent == nil:
		return n.Key
	}
	return n.parent.path() + "." + n.Key
}
