package spec

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// nameField is the one column that is no field of a VM.
const nameField = "name"

// column is one use of a file's column.
type column struct {
	Column
	index int
	into  document.Column
	// values and skip are Values and Skip, by what matches a cell.
	values map[string]string
	skip   map[string]string
}

// layout says how to read the rows of one table.
type layout struct {
	*document.Table
	name column
	// fields have the longest paths first, and then those that override.
	fields  []column
	filters []column
	// isForeign is set where columns picks what to read.
	isForeign bool
}

// fold makes texts equal that differ only in letter case or spacing.
func fold(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// readLayout returns nil for a file whose rows cannot be read. defaults are those of its rows.
func readLayout(source Inventory, defaults *document.Node, diags *diag.List) *layout {
	var found diag.List
	defer diags.Include(&found)
	var l *layout
	if source.Columns != nil {
		l = foreignLayout(source, &found)
	} else {
		l = ownLayout(source, defaults, &found)
	}
	if found.HasErrors() {
		return nil
	}
	rank := func(c column) int {
		if c.Override {
			return 2*len(c.into.Keys) + 1
		}
		return 2 * len(c.into.Keys)
	}
	slices.SortStableFunc(l.fields, func(a, b column) int { return cmp.Or(rank(b)-rank(a), a.index-b.index) })
	return l
}

// readTable takes for the header the row that has the most known headings, the names' among them.
func readTable(file document.File, name string, isKnown func(heading string) bool, diags *diag.List) *document.Table {
	table, err := document.ReadTable(file.Text, file.Origin, func(row document.Row) (known int) {
		if !slices.ContainsFunc(row.Cells, func(cell document.Cell) bool { return fold(cell.Text) == fold(name) }) {
			return 0
		}
		for _, cell := range row.Cells {
			if fold(cell.Text) == fold(name) || isKnown(cell.Text) {
				known++
			}
		}
		return known
	}, diags)
	if errors.Is(err, document.ErrNoHeader) {
		diags.Add(diag.InvalidCSV, diag.Location{File: file.Origin.Name, Line: 1, Column: 1},
			"no header with the column %q is among the first %d rows; save the sheet as CSV with its header, "+
				"or say under columns which column is the name", name, document.MaxTitleRows+1)
	}
	return table
}

func asWritten(_ []string, key string, _ bool) string { return key }

// ownLayout reads a header of field paths.
func ownLayout(source Inventory, defaults *document.Node, diags *diag.List) *layout {
	table := readTable(source.File, nameField, func(heading string) bool {
		_, err := document.ColumnFor(reflect.TypeFor[VM](), heading, asWritten)
		return err == nil
	}, diags)
	if table == nil {
		return nil
	}
	l, taken := &layout{Table: table}, map[string]document.Cell{}
	for _, heading := range table.Header.Cells {
		c, path := column{index: heading.Index}, nameField
		if fold(heading.Text) == nameField {
			l.name = c
		} else {
			var err error
			if c.into, err = document.ColumnFor(reflect.TypeFor[VM](), heading.Text, spellerFor(heading.Text, defaults)); err != nil {
				diags.Add(diag.UnknownField, table.Locate(heading), "%s", err)
				continue
			}
			l.fields, path = append(l.fields, c), strings.Join(c.into.Keys, ".")
		}
		if first, isTaken := taken[path]; isTaken {
			reportRepeated(table, first, heading, diags)
		}
		taken[path] = heading
	}
	return l
}

func reportRepeated(table *document.Table, first, second document.Cell, diags *diag.List) {
	diags.Add(diag.InvalidCSV, table.Locate(second),
		"columns %d and %d have the same heading; delete or rename one", first.Index+1, second.Index+1)
}

// recased is a heading in CAPITALS or in Title Case, which says nothing of how its keys are spelt.
var recased = lazy.Regexp(`^(?:\p{Lu}(?:\p{Lu}*|\p{Ll}*)(?:\PL+|$))+$`)

// spellerFor spells a heading's keys as the defaults do. Failing that, a key such as a label's keeps its case, unless that was lost.
func spellerFor(heading string, defaults *document.Node) document.Speller {
	return func(parents []string, key string, isLast bool) string {
		inherited := defaults.At(parents...)
		if inherited.Has(key) {
			return key
		}
		for _, entry := range inherited.Children {
			if strings.EqualFold(entry.Key, key) {
				return entry.Key
			}
		}
		// The keys of requests and limits are Kubernetes' own, such as cpu.
		isResource := (parents[0] == "requests" || parents[0] == "limits") && !strings.Contains(key, "/")
		if !isLast || isResource || recased().MatchString(heading) {
			return strings.ToLower(key)
		}
		domain := strings.Index(key, "/") + 1
		return strings.ToLower(key[:domain]) + key[domain:]
	}
}

// foreignLayout finds the headings that columns lists.
func foreignLayout(source Inventory, diags *diag.List) *layout {
	headings, listed := slices.Sorted(maps.Keys(source.Columns)), map[string]bool{}
	var names []string
	for _, heading := range headings {
		listed[fold(heading)] = true
		for _, use := range source.Columns[heading].all() {
			if fold(use.Field) == nameField {
				names = append(names, heading)
			}
		}
	}
	if len(names) != 1 {
		diags.Add(diag.InvalidCSV, source.At("columns"),
			"%d columns give the VMs' names; map exactly one to name, as in VM: name", len(names))
		return nil
	}
	table := readTable(source.File, names[0], func(heading string) bool { return listed[fold(heading)] }, diags)
	if table == nil {
		return nil
	}
	l, inFile := &layout{Table: table, isForeign: true}, map[string]document.Cell{}
	var spelt []string
	for _, heading := range table.Header.Cells {
		if first, isTaken := inFile[fold(heading.Text)]; isTaken && listed[fold(heading.Text)] {
			reportRepeated(table, first, heading, diags)
		}
		inFile[fold(heading.Text)], spelt = heading, append(spelt, heading.Text)
	}
	for _, heading := range headings {
		uses := source.Columns[heading]
		cell, isThere := inFile[fold(heading)]
		if !isThere {
			advice := "export it too, or delete this entry"
			if nearest := diag.Nearest(heading, spelt); nearest != "" {
				advice = "did you mean " + strconv.Quote(nearest) + "?"
			}
			header := table.Locate(table.Header.Cells[0])
			diags.Add(diag.InvalidCSV, uses.Node().KeyLocation(), "the header (%s) has no column %q; %s", header, heading, advice)
		}
		for _, use := range uses.all() {
			l.add(use, cell.Index, diags)
		}
	}
	return l
}

func (l *layout) add(use Column, index int, diags *diag.List) {
	c := column{Column: use, index: index, values: map[string]string{}, skip: map[string]string{}}
	for _, text := range slices.Sorted(maps.Keys(use.Values)) {
		addMatch(c.values, text, string(use.Values[text]))
	}
	for _, text := range use.Skip {
		addMatch(c.skip, text, "")
	}
	if len(use.Skip) > 0 {
		l.filters = append(l.filters, c)
	}
	isName := fold(use.Field) == nameField
	switch {
	case isName:
		l.name = c
	case use.Field != "":
		var err error
		if c.into, err = document.ColumnFor(reflect.TypeFor[VM](), use.Field, asWritten); err != nil {
			diags.Add(diag.UnknownField, use.Node(), "%s", err)
			return
		}
		c.into.Unit = use.Unit
		l.fields = append(l.fields, c)
	case len(use.Skip) == 0:
		diags.Add(diag.MissingField, use.Node(), "nothing is done with this column; give it a field, or skip")
	}
	if use.Unit != "" && !c.into.TakesUnit() {
		diags.Add(diag.Conflict, use.At("unit"), "only a size, such as memory, has a unit; remove it")
	}
	if use.Clean && !isName {
		diags.Add(diag.Conflict, use.At("clean"), "only names are cleaned; remove it")
	}
}

// truthKey stands for every spelling of a boolean, since one export has True and another 1. No folded text starts with a space.
func truthKey(text string) (key string, ok bool) {
	truth, ok := document.CellTruth(text)
	return " " + strconv.FormatBool(truth), ok
}

func addMatch(matches map[string]string, text, value string) {
	matches[fold(text)] = value
	if key, _ := truthKey(text); key == " "+fold(text) {
		matches[key] = value
	}
}

func match(matches map[string]string, cell string) (value string, found bool) {
	if len(matches) == 0 {
		return "", false
	}
	value, found = matches[fold(cell)]
	if key, isTruth := truthKey(cell); !found && isTruth {
		value, found = matches[key]
	}
	return value, found
}

// cellOf returns the row's cell in the column, with its text replaced as values says.
func (c column) cellOf(row document.Row) document.Cell {
	cell := row.Cell(c.index)
	if text, isListed := match(c.values, cell.Text); isListed {
		cell.Text = text
	}
	return cell
}
