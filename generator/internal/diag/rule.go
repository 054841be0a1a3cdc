package diag

import (
	"maps"
	"slices"
)

// Severity says whether a finding stops a render.
type Severity string

// Errors stop a render, warnings fail only a strict check, and notes never fail anything.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Rule is one kind of finding. Its ID is a promise to users.
type Rule struct {
	ID       string
	Severity Severity
	// Doc is what `virtwave explain` and the rule list say about it.
	Doc string
	// CanSilence lets a spec turn the rule off.
	CanSilence bool
	// Releases says whose behaviour the rule rests on, and in which releases. It is "" for a rule of virtwave's own.
	Releases string
}

var catalogue = map[string]*Rule{}

func define(rule Rule) *Rule {
	if catalogue[rule.ID] != nil {
		panic("rule defined twice: " + rule.ID)
	}
	catalogue[rule.ID] = &rule
	return &rule
}

func refuse(id, doc string) *Rule {
	return define(Rule{ID: id, Severity: Error, Doc: doc})
}

// silenceable defines an error that rests on knowledge a newer cluster can outdate, so users may overrule it.
func silenceable(id, doc string) *Rule {
	return define(Rule{ID: id, Severity: Error, Doc: doc, CanSilence: true})
}

func warn(id, doc string) *Rule {
	return define(Rule{ID: id, Severity: Warning, Doc: doc, CanSilence: true})
}

func note(id, doc string) *Rule {
	return define(Rule{ID: id, Severity: Note, Doc: doc, CanSilence: true})
}

func (r *Rule) holdsFor(releases string) *Rule {
	r.Releases = releases
	return r
}

// Lookup returns the rule with the id, or nil.
func Lookup(id string) *Rule { return catalogue[id] }

// RuleIDs lists every rule's id, sorted.
func RuleIDs() []string { return slices.Sorted(maps.Keys(catalogue)) }
