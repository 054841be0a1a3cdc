package manifest

import (
	"bytes"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/parallel"
)

// MaxStreamBytes is the limit on a stream that is read in pieces: twice what a run's specs may expand to, as Secrets
// grow when they are encoded. docs/limits.md states it.
const MaxStreamBytes = 512 << 20

const pieceBytes = 256 << 10

// Piece is some whole documents of a stream.
type Piece struct {
	Text []byte
	// linesBefore counts the stream's lines ahead of it.
	linesBefore int
}

// Split cuts a long stream between documents, so that only a little of it need be held as parsed nodes at a time.
// The limits on a file then apply to each piece.
func Split(text []byte) (pieces []Piece) {
	lines := 0
	for len(text) > pieceBytes {
		i := bytes.Index(text[pieceBytes:], []byte("\n---\n"))
		if i < 0 {
			break
		}
		piece := Piece{text[:pieceBytes+i+1], lines}
		pieces, text = append(pieces, piece), text[len(piece.Text):]
		lines += bytes.Count(piece.Text, []byte("\n"))
	}
	return append(pieces, Piece{text, lines})
}

// AddPiece parses a piece of the named file. Lists give their items.
func (s *Set) AddPiece(name string, piece Piece, diags *diag.List) {
	documents, _ := document.Parse(piece.Text, &document.Origin{Name: name, LinesBefore: piece.linesBefore}, diags)
	for _, root := range document.FlattenLists(documents) {
		if o := newObject(root); o != nil {
			s.Objects = append(s.Objects, o)
		} else {
			s.Others = append(s.Others, root)
		}
	}
}

// File is a text as Walk gives it.
type File struct {
	Name string
	Text []byte
}

var anchor = lazy.Regexp(`[\s\[{,]&[^\s&>]`)

// Parse works on all cores, and returns what keep makes of each piece, in reading order.
// A file with anchors stays whole, or each piece could expand to the limit of a file.
func Parse[T any](files []File, diags *diag.List, keep func(*Set, *diag.List) T) []T {
	var names []string
	var pieces []Piece
	for _, file := range files {
		split := []Piece{{Text: file.Text}}
		if bytes.IndexByte(file.Text, '&') < 0 || !anchor().Match(file.Text) {
			split = Split(file.Text)
		}
		for _, piece := range split {
			names, pieces = append(names, file.Name), append(pieces, piece)
		}
	}
	kept, found := make([]T, len(pieces)), make([]diag.List, len(pieces))
	_ = parallel.Each(len(pieces), func(i int) error { // A piece keeps its own findings.
		var set Set
		set.AddPiece(names[i], pieces[i], &found[i])
		kept[i] = keep(&set, &found[i])
		return nil
	})
	for i := range found {
		diags.Include(&found[i])
	}
	return kept
}
