package spec

import "virtwave.dev/virtwave/generator/internal/document"

// Inventories is one CSV file of VMs, or a list of them.
type Inventories struct {
	Inventory
	List []Inventory `json:"-" form:"list"`
}

// Inventory is a CSV file with a row for each VM.
type Inventory struct {
	document.Source
	// The CSV file. Its header holds name and the paths of VM fields, such as disks.data.size, unless columns says what it holds.
	File document.File `json:"file" required:"true" form:"scalar"`
	// What each column holds, by its heading: a field's path, {field, unit, ...}, or a list of those. Other columns are ignored.
	Columns map[string]ColumnUses `json:"columns,omitempty"`
	// Any VM field, merged over the spec's defaults and under each row of this file.
	Defaults *VM `json:"defaults,omitempty"`
}

// ColumnUses is what a column is used for, or a list of several uses.
type ColumnUses struct {
	Column
	List []Column `json:"-" form:"list"`
}

// Column is one use of a column of a CSV file.
type Column struct {
	document.Source
	// name, or the path of the VM field that the cells fill.
	Field string `json:"field,omitempty" form:"scalar"`
	// The unit of sizes that are bare numbers.
	Unit string `json:"unit,omitempty" enum:"Ki,Mi,Gi,Ti,k,M,G,T"`
	// What to read in place of a cell's text, which matches in any letter case. "" sets nothing. Other cells are read as they are.
	Values map[string]document.Word `json:"values,omitempty"`
	// Leaves out the rows that have one of these in the column.
	Skip document.OneOrMore `json:"skip,omitempty"`
	// For name: puts a dash in place of spaces, dots and whatever else a name cannot have.
	Clean bool `json:"clean,omitempty"`
	// Lets its filled cells win over another column's for the same field.
	Override bool `json:"override,omitempty"`
}

func (i Inventories) all() []Inventory {
	if i.Node().Kind == document.List {
		return i.List
	}
	return []Inventory{i.Inventory}
}

func (u ColumnUses) all() []Column {
	if u.Node().Kind == document.List {
		return u.List
	}
	return []Column{u.Column}
}
