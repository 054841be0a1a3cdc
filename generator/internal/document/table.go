package document

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// The limits on one CSV file. docs/limits.md states them.
const (
	maxCells   = 2 * maxNodes
	maxRows    = 100_000
	maxColumns = 1_000
	// MaxTitleRows is how many filled rows may stand above the header.
	MaxTitleRows = 50
)

// separators are those that spreadsheets save with. Excel's first line "sep=;" needs no code: it is a title.
const separators = ",;\t|"

// Table is a CSV file, split at its header. It leaves out empty rows and cells.
type Table struct {
	Title  []Row
	Header Row
	Rows   []Row

	origin    *Origin
	separator rune
}

// Row is one record. Width also counts its empty cells.
type Row struct {
	Cells []Cell
	Width int

	line     int
	isBroken bool
}

// Cell is a filled cell, without its padding. Index counts columns from 0.
type Cell struct {
	Index int
	Text  string

	at position
}

// Cell returns the row's cell in a column. An empty one stands at the start of the row.
func (r Row) Cell(index int) Cell {
	if i, found := r.find(index); found {
		return r.Cells[i]
	}
	return Cell{Index: index, at: position{int32(r.line), 1}}
}

func (r Row) find(index int) (int, bool) {
	return slices.BinarySearchFunc(r.Cells, index, func(c Cell, index int) int { return c.Index - index })
}

// Locate points at a cell, and names its column if that has a heading.
func (t *Table) Locate(cell Cell) diag.Location {
	at := diag.Location{File: t.origin.Name, Line: int(cell.at.line), Column: int(cell.at.column)}
	if heading := t.Header.Cell(cell.Index).Text; heading != "" {
		at.Path = columnName(heading)
	}
	return at
}

func columnName(heading string) string { return fmt.Sprintf("column %.80q", heading) }

// sheet is what is kept of a CSV file, so that it is parsed once however many specs read it.
type sheet struct {
	text []byte
	rows map[rune][]Row
}

// ErrNoHeader says that no row near the top of a file can be its header.
var ErrNoHeader = errors.New("no header")

var errReported = errors.New("the file is no table")

// ReadTable reads the text of a CSV file. Its header, and with that its separator, is the row that fits best; 0 is no fit.
// It reports every error but ErrNoHeader.
func ReadTable(text []byte, origin *Origin, fit func(Row) int, diags *diag.List) (*Table, error) {
	if origin.sheet == nil {
		if countAny(text, separators+"\r\n") > maxCells || bytes.Count(text, []byte(`"`)) > 2*maxCells {
			diags.Add(diag.LimitExceeded, diag.Location{File: origin.Name},
				"the file is past the limit of %d cells; delete the columns that are not read, or split it", maxCells)
			return nil, errReported
		}
		origin.sheet = &sheet{text: forTheCSVReader(text), rows: map[rune][]Row{}}
	}
	s := origin.sheet
	separator, header := s.findHeader(fit)
	if separator == 0 {
		return nil, ErrNoHeader
	}
	if s.rows[separator] == nil {
		s.rows[separator] = slices.Collect(s.read(separator, maxRows+1))
	}
	rows := s.rows[separator]
	if len(rows) > maxRows {
		diags.Add(diag.LimitExceeded, diag.Location{File: origin.Name}, "the file is past the limit of %d rows; split it", maxRows)
		return nil, errReported
	}
	t := &Table{Title: rows[:header], Header: rows[header], Rows: rows[header+1:], origin: origin, separator: separator}
	if !t.checkShape(bytes.HasSuffix(s.text, []byte("\n")), diags) {
		return nil, errReported
	}
	return t, nil
}

func countAny(text []byte, characters string) (count int) {
	for _, character := range []byte(characters) {
		count += bytes.Count(text, []byte{character})
	}
	return count
}

// forTheCSVReader respells what the reader would refuse: lines that end in CR, and padding around quoted cells.
func forTheCSVReader(text []byte) []byte {
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	tidy, isQuoted := make([]byte, 0, len(text)+1), false
	for part := range bytes.SplitSeq(text, []byte(`"`)) {
		opens := false
		if !isQuoted {
			part = bytes.Trim(part, " \u00a0")
			// Only a quote at a cell's start opens it. An inch mark in a title does not.
			opens = len(part) == 0 || strings.IndexByte(separators+"\n", part[len(part)-1]) >= 0
		}
		tidy, isQuoted = append(append(tidy, part...), '"'), opens
	}
	return tidy[:len(tidy)-1]
}

func (s *sheet) findHeader(fit func(Row) int) (separator rune, index int) {
	best := 0
	for _, candidate := range separators {
		i := 0
		for row := range s.read(candidate, MaxTitleRows+1) {
			row.Cells = row.Cells[:min(len(row.Cells), maxColumns)]
			if score := fit(row); score > best {
				best, separator, index = score, candidate, i
			}
			i++
		}
	}
	return separator, index
}

// read gives the first rows that are filled or broken.
func (s *sheet) read(separator rune, most int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		reader := csv.NewReader(bytes.NewReader(s.text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		var cells []Cell
		for left := most; left > 0; {
			record, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			row := Row{Width: len(record)}
			if broken, ok := errors.AsType[*csv.ParseError](err); ok {
				row.line, row.isBroken = broken.StartLine, true
			} else {
				row.line, _ = reader.FieldPos(0)
			}
			cells = cells[:0]
			for i, text := range record {
				if text = strings.TrimFunc(text, isPadding); text != "" {
					line, column := reader.FieldPos(i)
					cells = append(cells, Cell{i, text, position{int32(line), int32(column)}})
				}
			}
			if len(cells) == 0 && !row.isBroken {
				continue
			}
			row.Cells = slices.Clone(cells)
			if left--; !yield(row) {
				return
			}
		}
	}
}

// isPadding takes in what cannot be seen: a zero-width space, a second byte order mark and DOS's end of file.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\x1a'
}

// checkShape reports the first place where cells may have slipped into other columns, or be missing. It quotes none.
func (t *Table) checkShape(endsWithLine bool, diags *diag.List) bool {
	at := func(row Row) diag.Location { return diag.Location{File: t.origin.Name, Line: row.line, Column: 1} }
	if len(t.Header.Cells) > maxColumns {
		diags.Add(diag.LimitExceeded, at(t.Header), "the header is past the limit of %d columns; delete those that are not read", maxColumns)
		return false
	}
	headed, isRagged := t.Header.Cells[len(t.Header.Cells)-1].Index+1, false
	// Empty cells past the header's are harmless if every row has them. In one row alone, they were pushed there.
	isEven := slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Width == t.Header.Width })
	for i, row := range slices.Concat([]Row{t.Header}, t.Rows) {
		switch {
		case row.isBroken:
			diags.Add(diag.InvalidCSV, at(row), "a quote in this row is not closed, or stands inside a cell; "+
				`put that whole cell in quotes and write each quote inside it as "", or restore the file if it was cut off`)
		case row.Cells[len(row.Cells)-1].Index >= t.Header.Width, isEven && row.Width > t.Header.Width:
			diags.Add(diag.InvalidCSV, at(row),
				"this row has %d cells and the header %d; put quotes around a cell that holds %q, or delete the extra cells",
				row.Width, t.Header.Width, string(t.separator))
		case row.Width < headed && i == len(t.Rows) && !endsWithLine && !isRagged:
			diags.Add(diag.InvalidCSV, at(row), "the file ends after %d of this row's %d cells, as if cut off; "+
				"restore the rest, or end the row with a line break", row.Width, headed)
		default:
			isRagged = isRagged || row.Width < headed
			continue
		}
		return false
	}
	return true
}
