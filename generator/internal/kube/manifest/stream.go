package manifest

import (
	"bytes"

	"virtwave.dev/virtwave/generator/internal/diag"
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

// AddPiece is Add for a piece of the named file. Findings have the file's lines, and nodes those of the piece.
func (s *Set) AddPiece(name string, piece Piece, diags *diag.List) {
	var found diag.List
	s.Add(name, piece.Text, &found)
	for _, d := range found.Sorted() {
		if d.Line > 0 {
			d.Line += piece.linesBefore
		}
		diags.Add(d.Rule, d.Location, "%s", d.Message)
	}
}
