// Package diag collects what is wrong with the input, and catalogues the rules that can find it.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Location is the place in a file where a value was written. Line is 0 where positions are unknown.
type Location struct {
	File         string
	Line, Column int
	Path         string
}

// Locator defers building a Location until something is reported there.
type Locator interface{ Location() Location }

// Location makes a Location its own Locator.
func (l Location) Location() Location { return l }

// String gives file:line:column, or as much of it as is known.
func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}

// Diagnostic is one finding.
type Diagnostic struct {
	Location
	Rule    *Rule
	Message string
}

// List gathers diagnostics. Its zero value is ready; it is not safe for concurrent use.
type List struct {
	found    []Diagnostic
	seen     map[Diagnostic]bool
	rejected map[Location]bool
	silenced map[*Rule]bool
}

// Add reports a finding once, however many VMs inherit the value behind it.
// The message reads "what is wrong; what to do".
func (l *List) Add(rule *Rule, at Locator, format string, args ...any) {
	l.add(Diagnostic{Location: at.Location(), Rule: rule, Message: fmt.Sprintf(format, args...)})
}

// Reject reports a value that could not be read, and mutes later findings at or below it,
// which would only be consequences.
func (l *List) Reject(rule *Rule, at Locator, format string, args ...any) {
	l.Add(rule, at, format, args...)
	l.Mute(at)
}

// Mute drops later findings at or below a value.
func (l *List) Mute(at Locator) {
	if l.rejected == nil {
		l.rejected = map[Location]bool{}
	}
	where := at.Location()
	l.rejected[Location{File: where.File, Path: where.Path}] = true
}

func (l *List) add(d Diagnostic) {
	if l.seen[d] || l.silenced[d.Rule] || l.isMuted(d.Location) {
		return
	}
	if l.seen == nil {
		l.seen = map[Diagnostic]bool{}
	}
	l.seen[d] = true
	l.found = append(l.found, d)
}

func (l *List) isMuted(at Location) bool {
	for path := at.Path; path != ""; path = path[:max(0, strings.LastIndexAny(path, ".["))] {
		if l.rejected[Location{File: at.File, Path: path}] {
			return true
		}
	}
	return false
}

// Silence drops the rule's findings, past and future.
func (l *List) Silence(rule *Rule) {
	if l.silenced == nil {
		l.silenced = map[*Rule]bool{}
	}
	l.silenced[rule] = true
	l.found = slices.DeleteFunc(l.found, func(d Diagnostic) bool { return d.Rule == rule })
}

// SilenceID is Silence for a rule that a user names at a place. It reports one that does not exist or cannot be silenced.
func (l *List) SilenceID(id string, at Locator) {
	switch rule := Lookup(id); {
	case rule == nil:
		l.Add(InvalidSilence, at, "%q is not a rule; write %s", id, cmp.Or(Nearest(id, RuleIDs()), "the id in brackets at the end of the warning"))
	case !rule.CanSilence:
		l.Add(InvalidSilence, at, "%s is an error and cannot be silenced; fix what it reports", id)
	default:
		l.Silence(rule)
	}
}

// Include adds another list's findings.
func (l *List) Include(other *List) {
	for _, d := range other.found {
		l.add(d)
	}
}

// Len counts the findings.
func (l *List) Len() int { return len(l.found) }

// HasErrors reports whether anything found stops a render.
func (l *List) HasErrors() bool {
	return slices.ContainsFunc(l.found, func(d Diagnostic) bool { return d.Rule.Severity == Error })
}

// Sorted returns the findings in reading order.
func (l *List) Sorted() []Diagnostic {
	sorted := slices.Clone(l.found)
	slices.SortStableFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Path, b.Path))
	})
	return sorted
}
