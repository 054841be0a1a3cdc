package draft

import (
	"bytes"
	"encoding/json"
	"slices"
	"sort"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Trial is what some drafts render to.
type Trial struct {
	// Text is the drafts as one stream.
	Text []byte
	// Bundles are fit to use only if there are no Errors.
	Bundles map[*Spec]*bundle.Bundle
	Errors  []Finding
	// HoldsSecrets is set if a password or key is written in the text.
	HoldsSecrets bool
}

// Finding is an error in a draft.
type Finding struct {
	Spec *Spec
	// Path leads from the draft's Body to the field.
	Path    string
	Rule    *diag.Rule
	Message string

	isSilenced bool
}

// CanSilence is false too if the draft silences the rule already, to no effect.
func (f Finding) CanSilence() bool { return f.Rule.CanSilence && !f.isSilenced }

// Trials remembers the last trial, since a step often leaves the drafts as they were. Its zero value is ready.
type Trials struct {
	drafts []byte
	last   Trial
}

// Try renders the drafts, unless they are as they were last time.
func (t *Trials) Try(specs ...*Spec) Trial {
	if drafts, err := json.Marshal(specs); err != nil || !bytes.Equal(drafts, t.drafts) {
		t.last = Trial{} // The old one need not stay in memory meanwhile.
		t.drafts, t.last = drafts, Try(specs...)
	}
	trial := t.last
	trial.Errors = slices.Clone(trial.Errors)
	return trial
}

// Try renders the drafts, of which there must be one, from their text, just as `virtwave render -` would.
func Try(specs ...*Spec) Trial {
	trial := Trial{Bundles: map[*Spec]*bundle.Bundle{}}
	firstLines, line := make([]int, len(specs)), 1
	byOwner := map[string]*Spec{}
	for i, s := range specs {
		text, err := s.Text()
		if err != nil {
			return Trial{Errors: []Finding{{Spec: s, Rule: diag.InvalidYAML, Message: err.Error()}}}
		}
		if i > 0 {
			text = append([]byte("---\n"), text...)
		}
		firstLines[i], byOwner[s.Kind+"/"+s.Name] = line, s
		line += bytes.Count(text, []byte("\n"))
		trial.Text = append(trial.Text, text...)
	}
	var diags diag.List
	loader := platforms.NewLoader(spec.Loader{Diags: &diags, Stdin: bytes.NewReader(trial.Text)})
	for _, b := range render.Specs(loader.Paths([]string{"-"}), render.Request{OneStream: true}, &diags) {
		trial.Bundles[byOwner[b.Owner()]] = b
	}
	for _, d := range diags.Sorted() {
		trial.HoldsSecrets = trial.HoldsSecrets || d.Rule == diag.LiteralSecret
		if d.Rule.Severity == diag.Error {
			in := specs[max(sort.SearchInts(firstLines, d.Line+1)-1, 0)]
			trial.Errors = append(trial.Errors, Finding{in, strings.TrimPrefix(d.Path, "spec."), d.Rule, d.Message, slices.Contains(in.silenced(), d.Rule.ID)})
		}
	}
	return trial
}
