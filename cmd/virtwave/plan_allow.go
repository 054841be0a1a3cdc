package main

import (
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator"
	"virtwave.dev/virtwave/internal/consent"
)

// allowances are the values of --allow.
type allowances []consent.Allowance

func (a *allowances) String() string { return "" }

func (a *allowances) Type() string { return "EFFECT[:OBJECT]" }

func (a *allowances) Set(value string) error {
	for entry := range strings.SplitSeq(value, ",") {
		one, err := consent.Parse(strings.TrimSpace(entry))
		if err != nil {
			return err
		}
		*a = append(*a, one)
	}
	return nil
}

func subjectOf(c generator.Change) consent.Subject {
	return consent.Subject{Effect: c.Effect, Cluster: c.Cluster, Group: c.Group, Kind: c.Kind, Namespace: c.Namespace, Name: c.Name}
}

func subjectsOf(changes []generator.Change) consent.Subjects {
	all := consent.NewSubjects()
	for _, c := range changes {
		all.Add(subjectOf(c))
	}
	return all
}

// apply marks the changes that they accept. One that fits several objects accepts none, and gets a complaint that names them.
func (a *allowances) apply(changes []generator.Change) (complaints []string) {
	if len(*a) == 0 {
		return nil
	}
	all := subjectsOf(changes)
	usable := slices.DeleteFunc(slices.Clone(*a), func(one consent.Allowance) bool {
		fitting := all.Fitting(one)
		if len(fitting) < 2 {
			return false
		}
		complaint := fmt.Sprintf("--allow %s fits several objects, so it accepts none; name each:", printable(one.String()))
		for _, s := range fitting {
			complaint += "\n  --allow " + printable(all.FullForm(s).String())
		}
		complaints = append(complaints, complaint)
		return true
	})
	for i, c := range changes {
		if c.NeedsConsent() && slices.ContainsFunc(usable, func(one consent.Allowance) bool { return one.Fits(subjectOf(c)) }) {
			changes[i].Accepted = true
		}
	}
	return complaints
}
