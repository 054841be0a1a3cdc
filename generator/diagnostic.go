package generator

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Diagnostic is one finding about the input.
type Diagnostic struct {
	// File is the spec's kind and name where its file is unknown, as under kustomize.
	File string `json:"file"`
	// Line and Column count from 1, and are 0 where unknown.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Severity is error, warning or note.
	Severity string `json:"severity"`
	// Path is the field, such as spec.vms.web.memory, or "" for the file as a whole.
	Path string `json:"path"`
	// Rule is the id that `virtwave explain` and silence take.
	Rule string `json:"rule"`
	// Message says what is wrong and what to do.
	Message string `json:"message"`
}

var oneLine = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\x1b", `\x1b`)

// String gives the line that the command prints.
func (d Diagnostic) String() string {
	parts := []string{diag.Location{File: d.File, Line: d.Line, Column: d.Column}.String(), d.Severity, d.Path, d.Message}
	return oneLine.Replace(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")) + " [" + d.Rule + "]"
}

// Diagnostics are the findings of one run, in reading order.
type Diagnostics []Diagnostic

// HasErrors reports whether the run failed.
func (ds Diagnostics) HasErrors() bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return d.Severity == string(diag.Error) })
}

func export(diags *diag.List) Diagnostics {
	exported := Diagnostics{}
	for _, d := range diags.Sorted() {
		exported = append(exported, Diagnostic{d.File, d.Line, d.Column, string(d.Rule.Severity), d.Path, d.Rule.ID, d.Message})
	}
	return exported
}
