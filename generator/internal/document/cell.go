package document

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Entries turns a table's rows into the mappings that they would be in YAML.
type Entries struct {
	// Values counts the nodes made so far.
	Values int

	table  *Table
	holder *Node
	diags  *diag.List
}

// Entries starts mappings that count as written under the keys, in the table's file.
func (t *Table) Entries(diags *diag.List, keys ...string) *Entries {
	return &Entries{table: t, holder: (&Node{origin: t.origin}).At(keys...), diags: diags}
}

// New returns an empty entry that stands at the cell which names it.
func (e *Entries) New(key string, named Cell) *Node {
	return &Node{Kind: Mapping, Key: key, keyKind: String, at: named.at, keyAt: named.at, parent: e.holder, origin: e.holder.origin}
}

// Mapping returns the mapping under the keys, which it adds if need be.
func (e *Entries) Mapping(entry *Node, from Cell, keys ...string) *Node {
	for _, key := range keys {
		next := entry.child(key)
		if next == nil {
			next = e.below(entry, key, from)
			next.Kind, entry.Children = Mapping, append(entry.Children, next)
		}
		entry = next
	}
	return entry
}

// Set fills a field from a cell. Longer paths must be set first, so that cpu can join cpu.cores.
// If another cell has given the field a different value, that stays and is returned.
func (e *Entries) Set(entry *Node, column Column, cell Cell) (rival *Node) {
	holder, key := e.Mapping(entry, cell, column.Keys[:len(column.Keys)-1]...), column.Keys[len(column.Keys)-1]
	rival = holder.child(key)
	if rival != nil && rival.Kind == Mapping && column.shorthand() != "" {
		holder, key = rival, column.shorthand()
		rival = holder.child(key)
	}
	value := e.below(holder, key, cell)
	e.read(value, column, cell)
	switch {
	case rival == nil:
		holder.Children = append(holder.Children, value)
	case rival.Kind == Mapping && value.Plain() == true, rival.Kind != Mapping && rival.Text == value.Text:
		return nil
	}
	return rival
}

func (e *Entries) below(holder *Node, key string, from Cell) *Node {
	e.Values++
	n := &Node{Key: key, keyKind: String, at: from.at, keyAt: from.at, parent: holder, origin: holder.origin}
	if i, found := e.table.Header.find(from.Index); found {
		n.heading = &e.table.Header.Cells[i].Text
	}
	return n
}

// read types a cell by the field that it lands in. What does not suit the field stays text, for the decoder to report.
func (e *Entries) read(n *Node, column Column, cell Cell) {
	n.Kind, n.Text, n.quoted = String, cell.Text, true
	t := dereference(column.holds)
	truth, isTruth := CellTruth(cell.Text)
	takesCollection := t == freeForm || hasFields(t) || t.Kind() == reflect.Slice || t.Kind() == reflect.Map
	switch {
	case takesCollection && strings.ContainsAny(cell.Text[:1], "[{"):
		e.readYAML(n, cell)
	case t == quantity && isCounted(n.Key):
		e.readCount(n)
	case t == quantity:
		e.readSize(n, column.Unit)
	case t == intOrString && strings.Trim(cell.Text, "0123456789") == "":
		n.Kind = Int
	case t == freeForm && strings.EqualFold(cell.Text, strconv.FormatBool(truth)), t.Kind() == reflect.Bool && isTruth:
		n.Kind, n.Text = Bool, strconv.FormatBool(truth)
	case t.Kind() == reflect.Bool:
		e.diags.Reject(diag.WrongType, n, "this cell is neither true nor false; write one of the two, or leave it empty")
	case hasFields(t):
		if form := ShapeOf(t).formForCell(isTruth); form != nil {
			e.read(n, Column{holds: form.Type, enum: form.Enum}, cell)
		}
	case t.Kind() == reflect.Slice:
		e.readList(n, Column{holds: t.Elem(), enum: column.enum}, cell)
	case reflect.Int <= t.Kind() && t.Kind() <= reflect.Uint64:
		e.readWhole(n)
	default:
		if i := slices.IndexFunc(column.enum, func(word string) bool { return strings.EqualFold(word, cell.Text) }); i >= 0 {
			n.Text = column.enum[i]
		}
	}
}

func (s *Shape) formForCell(isTruth bool) *Field {
	switch {
	case s.BoolForm != nil && (isTruth || s.ScalarForm == nil):
		return s.BoolForm
	case s.ScalarForm != nil:
		return s.ScalarForm
	}
	return s.ListForm
}

// CellTruth reads a boolean as people type it, or as a spreadsheet saves it in the commonest languages.
func CellTruth(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "1", "x", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "ja", "oui":
		return true, true
	case "0", "falsch", "faux", "falso", "onwaar", "nein", "nee", "non":
		return false, true
	}
	return BoolWord(text)
}

var (
	publicKeyStart = lazy.Regexp(`^(?:ssh|ecdsa|sk)-\S+ AAAA`)
	nextPublicKey  = lazy.Regexp(`[\s,;]+((?:ssh|ecdsa|sk)-\S+ AAAA)`)
)

func (e *Entries) readList(n *Node, item Column, cell Cell) {
	texts := strings.FieldsFuncSeq(cell.Text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	// A public key has spaces, and its comment may have anything.
	if publicKeyStart().MatchString(cell.Text) {
		texts = strings.FieldsFuncSeq(nextPublicKey().ReplaceAllString(cell.Text, "\n$1"), func(r rune) bool { return r == '\n' })
	}
	n.Kind = List
	for cell.Text = range texts {
		if e.Values > MaxDecoded {
			return
		}
		child := e.below(n, strconv.Itoa(len(n.Children)), cell)
		child.inList, n.Children = true, append(n.Children, child)
		e.read(child, item, cell)
	}
}

// readYAML keeps the parser's message back, which could quote the cell.
func (e *Entries) readYAML(n *Node, cell Cell) {
	var syntax diag.List
	documents, _ := Parse([]byte(cell.Text), n.origin, &syntax)
	if len(documents) != 1 || syntax.Len() > 0 {
		e.diags.Reject(diag.InvalidYAML, n,
			"a cell that starts with [ or { is read as YAML, and this one cannot be; check its brackets and quotes")
		return
	}
	documents[0].Walk(func(inner *Node) {
		e.Values++
		inner.at, inner.keyAt, inner.heading = n.at, n.at, n.heading
	})
	n.Kind, n.Children = documents[0].Kind, documents[0].Children
	for _, child := range n.Children {
		child.parent = n
	}
}

// Filling returns a text that the cell has gone into, as if it had been written in the cell, under the keys of its row.
func (n *Node) Filling(row *Node, text string, keys ...string) *Node {
	filled := row.WithChildren(nil).At(keys...)
	filled.Kind, filled.Text, filled.at, filled.heading = String, text, n.at, n.heading
	return filled
}
