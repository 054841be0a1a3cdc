package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec/vars"
)

// format is the kind of text that values must be escaped for.
type format int

const (
	plain format = iota
	userData
	networkData
	answerFile
)

var readers = [...]func(string) *vars.Template{plain: vars.Plain, userData: vars.UserData, networkData: vars.NetworkData, answerFile: vars.XML}

type templateKey struct {
	text string
	as   format
}

// filler fills the variables of one Workload into single texts.
type filler struct {
	diags *diag.List
	// room is how many more bytes the run may grow by. It is negative once a limit is passed.
	room      int
	templates map[templateKey]*vars.Template
	// seen keeps what a fleet inherits from being reported, or searched, for each of its VMs.
	seen   map[any]bool
	failed []*document.Node
}

func (f *filler) once(key any) bool {
	isFirst := !f.seen[key]
	f.seen[key] = true
	return isFirst
}

// place is the field that holds a text, or that names its file.
type place struct {
	node *document.Node
	file *document.Origin
}

// fill returns the text as it is if the VM has no vars, or if something is reported.
func (s scope) fill(text string, as format, at place) string {
	// Such a text is only searched, so it need not be parsed.
	if s.vm.Vars == nil || len(text) > maxFilledBytes {
		as = plain
	}
	template := s.templates[templateKey{text, as}]
	if template == nil {
		template = readers[as](text)
		s.templates[templateKey{text, as}] = template
	}
	if s.vm.Vars == nil {
		if len(template.References) > 0 {
			s.report(diag.Unexpanded, at, template.References[0],
				"${%s} stays as it is written, since %s has no vars; to have it filled in, add vars: {}")
		}
		return text
	}
	if len(template.Lookalikes) > 0 {
		s.report(diag.Unexpanded, at, template.Lookalikes[0],
			"${%s} is no variable, and stays as it is written; for the name of %s, write ${vm.name}")
	}
	values, ok := s.valuesFor(template, len(text), at)
	if !ok {
		return text
	}
	filled, refusal := template.Fill(values)
	if refusal != nil {
		s.report(diag.InvalidVariable, at, refusal.Reference, "${%s} of %s would not stay text: %s", refusal.Reason)
		return text
	}
	if s.room -= max(len(filled)-len(text), 0); s.room < 0 {
		s.diags.Add(diag.LimitExceeded, at.node, "with their variables filled in, this run's settings are past the limit of %d MiB; "+
			"share large first-boot data through cloudInitSecret", maxBytes>>20)
	}
	return filled
}

// maxFailures ends the search for more, since advice on each compares it with every variable.
const maxFailures = 100

// valuesFor reports false if a variable is unknown, or if filling them in would pass a limit.
func (s scope) valuesFor(template *vars.Template, size int, at place) (values []string, ok bool) {
	ok = true
	for _, ref := range template.References {
		if s.room < 0 || len(s.failed) >= maxFailures {
			return nil, false
		}
		value, isKnown := s.valueOf(ref.Name)
		if !isKnown && s.once(unknown{at, ref.Name}) {
			s.report(diag.UnknownVariable, at, ref, "${%s} is not among the variables of %s; %s", s.adviceOn(ref.Name))
		}
		values, size, ok = append(values, value), size+len(value), ok && isKnown
	}
	if template.IsPastLimit() || size > maxFilledBytes {
		s.diags.Add(diag.LimitExceeded, at.node, "this text is past the limit of %d variables, or of %d MiB with their values; shorten it",
			vars.MaxReferences, maxFilledBytes>>20)
		s.room = -1
	}
	return values, ok && s.room >= 0
}

type unknown struct {
	place
	name string
}

func (s scope) valueOf(reference string) (value string, isKnown bool) {
	if reference == vars.VMName {
		return s.name, true
	}
	name := strings.TrimPrefix(reference, vars.Prefix)
	if word, isKnown := s.vm.Vars[name]; isKnown {
		return string(word), true
	}
	// A heading matches in any letter case.
	for _, entry := range s.vm.At("vars").Children {
		if entry.IsCell() && strings.EqualFold(entry.Key, name) {
			return entry.Text, true
		}
	}
	return "", false
}

func (s scope) adviceOn(reference string) string {
	if nearest := diag.Nearest(strings.TrimPrefix(reference, vars.Prefix), slices.Sorted(maps.Keys(s.vm.Vars))); nearest != "" {
		return "did you mean ${" + vars.Prefix + nearest + "}?"
	}
	return "give it a value there, or under vars in defaults"
}

func (s scope) owner() string {
	at := s.vm.Location()
	if at.Line == 0 {
		return s.name
	}
	return fmt.Sprintf("%s (%s:%d)", s.name, at.File, at.Line)
}

// report names the first VM that a reference goes wrong for. The message's first two arguments are the variable and that VM.
func (s scope) report(rule *diag.Rule, at place, ref vars.Reference, message string, more ...any) {
	type finding struct {
		*diag.Rule
		place
		vars.Reference
	}
	if !s.once(finding{rule, at, ref}) {
		return
	}
	if rule.Severity == diag.Error {
		s.failed = append(s.failed, at.node)
	}
	where := at.node.Location()
	if at.file != nil {
		where = diag.Location{File: at.file.Name, Line: ref.Line, Column: ref.Column}
	} else if strings.Contains(strings.TrimSpace(at.node.Text), "\n") {
		message = fmt.Sprintf("line %d of the text: %s", ref.Line, message)
	}
	s.diags.Add(rule, where, message, append([]any{ref.Name, s.owner()}, more...)...)
}
