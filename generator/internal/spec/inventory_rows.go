package spec

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// rows gathers the VMs of a spec's inventories.
type rows struct {
	entries []layers
	// byName has the place of each among entries.
	byName map[string]int
	// nulls are the null entries of vms by their folded keys, and removed those of them that took a row away.
	nulls   map[string]*document.Node
	removed map[*document.Node]bool
	// room is how many more VMs the run may have, and values how many the files so far gave.
	room, values int
	diags        *diag.List
}

// readInventories reports false if some VMs could not be read, so that nothing takes them for removed.
func (l *Loader) readInventories(body *document.Node, diags *diag.List) (*rows, bool) {
	r := &rows{
		byName: map[string]int{}, nulls: map[string]*document.Node{}, removed: map[*document.Node]bool{},
		room: maxMachines - l.machines, diags: diags,
	}
	if !body.Has("vmsFrom") {
		return r, true
	}
	// A null that has removed an inherited entry removes its row too, unless a nearer entry brings the VM back.
	for _, entry := range slices.Concat(body.At("vms").SpentNulls(), body.At("vms").Children) {
		if delete(r.nulls, fold(entry.Key)); entry.Kind == document.Null {
			r.nulls[fold(entry.Key)] = entry
		}
	}
	sources, ok := l.decodeInventories(body.At("vmsFrom"), diags)
	for i, source := range sources {
		own := body.At("vmsFrom").Item(i).At("defaults")
		if body.Has("cluster") {
			own = declineKeys(own)
		}
		if !checkDefaults(own, diags) {
			return r, false
		}
		defaults := body.At("defaults")
		if chosen(own) {
			defaults = merge(defaults, own, diags)
		}
		if layout := readLayout(source, defaults, diags); layout == nil {
			ok = false
		} else if !r.addAll(layout, defaults) {
			return r, false
		}
	}
	return r, ok
}

// decodeInventories leaves out each file's defaults, which make sense only once they are merged.
func (l *Loader) decodeInventories(vmsFrom *document.Node, diags *diag.List) ([]Inventory, bool) {
	vmsFrom = vmsFrom.Without("defaults")
	for i, source := range vmsFrom.Items() {
		vmsFrom.Children[i] = source.Without("defaults")
	}
	var found diag.List
	defer diags.Include(&found)
	var decoded Inventories
	if l.decoder(&found).Decode(vmsFrom, "workload.spec.vmsFrom", &decoded); found.HasErrors() {
		return nil, false
	}
	return decoded.all(), true
}

// addAll reports false at a limit.
func (r *rows) addAll(l *layout, defaults *document.Node) bool {
	header := l.Locate(l.Header.Cell(l.name.index))
	header.Path = ""
	r.checkTitle(l)
	if !l.isForeign {
		r.checkHeadings(l)
	}
	taken := slices.DeleteFunc(slices.Clone(l.Rows), l.skips)
	if len(taken) == 0 {
		r.diags.Add(diag.NoRows, header, "no row below this header is a VM; restore the rows, or take the file out of vmsFrom")
	}
	entries := l.Entries(r.diags, "spec", "vms")
	entries.Values = r.values
	isPastLimit := len(r.entries)+len(taken)-len(r.nulls) > r.room
	for i := 0; i < len(taken) && !isPastLimit; i++ {
		if name := r.nameOf(l, taken[i]); name != "" {
			if i == len(taken)-1 && totalsName().MatchString(name) {
				r.diags.Add(diag.TotalsRow, l.Locate(taken[i].Cell(l.name.index)),
					"this last row looks like the sheet's totals, and would become a VM; delete it, or write %s: null under vms", name)
			}
			r.byName[name] = len(r.entries)
			r.entries = append(r.entries, layers{defaults, r.entryOf(l, entries, name, taken[i]), absent})
		}
		isPastLimit = entries.Values > document.MaxDecoded
	}
	if r.values = entries.Values; isPastLimit {
		r.diags.Add(diag.LimitExceeded, header,
			"with these %d rows, the run is past the limit of %d VMs, or the spec past that of %d values; "+
				"split the file, and render fewer specs at once", len(taken), maxMachines, document.MaxDecoded)
	}
	return !isPastLimit
}

var totalsName = lazy.Regexp(`^(?:(?:grand-?|sub-?)?tota(?:ls?|le|al)|sum|summe|gesamt\w*)$`)

// skips is true for a row that skip names, a repeat of the header, and a foreign row with nothing in the columns that are read.
func (l *layout) skips(row document.Row) bool {
	isSkipped := func(c column) bool {
		_, found := match(c.skip, row.Cell(c.index).Text)
		return found
	}
	isFilled := func(c column) bool { return row.Cell(c.index).Text != "" }
	isHeading := func(cell, heading document.Cell) bool { return strings.EqualFold(cell.Text, heading.Text) }
	return slices.ContainsFunc(l.filters, isSkipped) || slices.EqualFunc(row.Cells, l.Header.Cells, isHeading) ||
		l.isForeign && !isFilled(l.name) && !slices.ContainsFunc(l.fields, isFilled)
}

// checkTitle notices a header that was sorted in among the rows.
func (r *rows) checkTitle(l *layout) {
	for _, row := range l.Title {
		name := row.Cell(l.name.index)
		if isName(strings.ToLower(name.Text)) && len(row.Cells) > 1 && 2*len(row.Cells) > len(l.Header.Cells) {
			r.diags.Add(diag.RowAboveHeader, l.Locate(name), "this row stands above the header, so it is no VM; move it below, or delete it")
		}
	}
}

// checkHeadings reports the first cell that would be lost for want of a heading.
func (r *rows) checkHeadings(l *layout) {
	for _, row := range l.Rows {
		for _, cell := range row.Cells {
			if l.Header.Cell(cell.Index).Text == "" {
				r.diags.Add(diag.InvalidCSV, l.Locate(cell),
					"column %d has no heading; give it one, or quote the cell that spills into it", cell.Index+1)
				return
			}
		}
	}
}

func isName(text string) bool { return len(validation.IsDNS1123Label(text)) == 0 }

// cleanName keeps the letter under an accent.
func cleanName(text string) string {
	return valid.CleanName(runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(text)))
}

// readsAsName is false for what may have slipped in from another column, and be a secret.
var readsAsName = lazy.Regexp(`^[\pL\d][\pL\d _.()-]{0,62}$`)

// nameOf returns "" for a row that gives no VM.
func (r *rows) nameOf(l *layout, row document.Row) string {
	cell := l.name.cellOf(row)
	name := strings.ToLower(cell.Text)
	if l.name.Clean {
		name = cleanName(name)
	}
	if null := r.nulls[fold(name)]; null != nil {
		r.removed[null] = true
		return ""
	}
	const advice = "change it, or set clean: true for it under columns"
	first, isTaken := r.byName[name]
	switch {
	case cell.Text == "":
		r.diags.Add(diag.MissingField, l.Locate(cell), "this row has no name; give it one, or delete the row")
	case isTaken:
		r.diags.Add(diag.InvalidCSV, l.Locate(cell),
			"another row is also named %s (%s); rename or delete one", name, r.entries[first].row.Location())
	case isName(name):
		return name
	case len(name) > validation.DNS1123LabelMaxLength:
		r.diags.Add(diag.InvalidName, l.Locate(cell), "this name is over %d characters; shorten it", validation.DNS1123LabelMaxLength)
	case readsAsName().MatchString(cell.Text) && cleanName(name) != "":
		r.diags.Add(diag.InvalidName, l.Locate(cell), "%q is not a valid name, as %s would be; %s", cell.Text, cleanName(name), advice)
	default:
		r.diags.Add(diag.InvalidName, l.Locate(cell),
			"this is not a valid name, which has letters a to z, digits and dashes between them; %s", advice)
	}
	return ""
}

func (r *rows) entryOf(l *layout, entries *document.Entries, name string, row document.Row) *document.Node {
	entry := entries.New(name, row.Cell(l.name.index))
	var overriding [][]string
	for _, c := range l.fields {
		cell := c.cellOf(row)
		if c.into.Keys[0] == "vars" && len(c.into.Keys) > 1 {
			entries.Mapping(entry, cell, "vars")
		}
		isOverridden := !c.Override && slices.ContainsFunc(overriding, func(keys []string) bool { return slices.Equal(keys, c.into.Keys) })
		if cell.Text == "" || isOverridden || entries.Values > document.MaxDecoded {
			continue
		}
		if c.Override {
			overriding = append(overriding, c.into.Keys)
		}
		if rival := entries.Set(entry, c.into, cell); rival != nil {
			r.diags.Add(diag.Conflict, l.Locate(cell),
				"this cell disagrees with %s; empty one of the two, or give one column override: true",
				rival.Location().Path)
		}
	}
	return entry
}
