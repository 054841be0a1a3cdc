// Package vars fills ${vars.NAME} and ${vm.name} into a text, so that each value stays text in that text's format.
// Its errors never quote a value, since any may be a secret.
package vars

import (
	"strings"
	"unicode/utf8"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

// The names that a reference may have.
const (
	VMName = "vm.name"
	Prefix = "vars."
)

// MaxReferences bounds those in one text. docs/limits.md states it.
const MaxReferences = 10_000

var (
	reference = lazy.Regexp(`\$\{(?:vm\.name|vars\.[^{}\n]*)\}`)
	lookalike = lazy.Regexp(`\$\{(?:vm\.\w+|vars\.[^{}\n]*)\}`)
)

// Mentioned reports whether the text has a reference, or something that may be meant for one.
func Mentioned(text string) bool {
	return strings.Contains(text, "${v") && lookalike().MatchString(text)
}

// Reference is one use of a variable. Line and Column count from 1.
type Reference struct {
	Name         string
	Line, Column int

	start, end int
}

// Template is a text that is ready to be filled in for many VMs.
type Template struct {
	References []Reference
	// Lookalikes are the likes of ${vm.id}, which are left alone.
	Lookalikes []Reference

	text string
	// spans cover every reference, in order.
	spans []span
}

// span is a part of the text that is replaced whole. first is the first reference in it.
type span struct {
	start, end int
	first      int
	write      func(values []string) (string, error)
}

// escape spells one value for its place, or says why it cannot stand there.
type escape func(value string) (string, error)

// Refusal is a value that cannot be written where a reference stands.
type Refusal struct {
	Reference
	Reason error
}

// IsPastLimit reports whether the text has more than MaxReferences. It is then not read to its end, and must not be filled.
func (t *Template) IsPastLimit() bool { return len(t.References)+len(t.Lookalikes) > MaxReferences }

func scan(text string) *Template {
	t, line, column, done := &Template{text: text}, 1, 1, 0
	for _, at := range lookalike().FindAllStringIndex(text, MaxReferences+1) {
		before := text[done:at[0]]
		if i := strings.LastIndexByte(before, '\n'); i >= 0 {
			line, column, before = line+strings.Count(before, "\n"), 1, before[i+1:]
		}
		column, done = column+utf8.RuneCountInString(before), at[0]
		if found := (Reference{text[at[0]+len("${") : at[1]-1], line, column, at[0], at[1]}); reference().MatchString(text[at[0]:at[1]]) {
			t.References = append(t.References, found)
		} else {
			t.Lookalikes = append(t.Lookalikes, found)
		}
	}
	return t
}

// add has one reference replaced on its own.
func (t *Template) add(i int, spell escape) {
	write := func(values []string) (string, error) { return spell(values[i]) }
	t.spans = append(t.spans, span{t.References[i].start, t.References[i].end, i, write})
}

func (t *Template) escapeAll(spell escape) *Template {
	for i := range t.References {
		t.add(i, spell)
	}
	return t
}

// escapeWithin picks each reference's escape by the token that it is in, which is "" outside all of them.
func (t *Template) escapeWithin(tokens [][]int, pick func(token string) escape) *Template {
	for i, ref := range t.References {
		for len(tokens) > 0 && tokens[0][1] <= ref.start {
			tokens = tokens[1:]
		}
		token := ""
		if len(tokens) > 0 && tokens[0][0] <= ref.start {
			token = t.text[tokens[0][0]:tokens[0][1]]
		}
		t.add(i, pick(token))
	}
	return t
}

// Fill returns the text with a value in place of each of References. It does not look for references in the values.
func (t *Template) Fill(values []string) (string, *Refusal) {
	var filled strings.Builder
	done := 0
	for _, s := range t.spans {
		text, err := s.write(values)
		if err != nil {
			return "", &Refusal{t.References[s.first], err}
		}
		filled.WriteString(t.text[done:s.start])
		filled.WriteString(text)
		done = s.end
	}
	filled.WriteString(t.text[done:])
	return filled.String(), nil
}
