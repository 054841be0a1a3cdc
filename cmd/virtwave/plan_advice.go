package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

// paste is what one spec needs, to accept its share of a plan.
type paste struct {
	spec, file string
	lines      []string
}

// pastesFor returns the lines that accept the changes, by spec. isWhole is false if no spec can accept some.
func pastesFor(blocking []generator.Change) (pastes []*paste, isWhole bool) {
	isWhole = true
	bySpec, seen := map[[2]string]*paste{}, map[generator.Acceptance]bool{}
	for _, c := range blocking {
		a := c.ToAccept
		if isWhole = isWhole && a.Line != ""; a.Line == "" || seen[a] {
			continue
		}
		key := [2]string{a.Spec, a.File}
		if bySpec[key] == nil {
			bySpec[key] = &paste{spec: a.Spec, file: a.File}
			pastes = append(pastes, bySpec[key])
		}
		bySpec[key].lines, seen[a] = append(bySpec[key].lines, a.Line), true
	}
	return pastes, isWhole
}

// yaml is indented to stand under spec.
func (p *paste) yaml() string {
	var text strings.Builder
	text.WriteString("  accept:\n")
	for _, line := range p.lines {
		scalar, _ := yaml.Marshal(printable(line)) // Text always encodes.
		text.WriteString("    - " + strings.Join(strings.Fields(string(scalar)), " ") + "\n")
	}
	return text.String()
}

const whenNoSpecAccepts = "An accept line counts only in a spec that is on both sides. To remove a spec, first commit it with vms: {}."

// advice says how to accept the changes that fail the plan.
func (r planReport) advice() string {
	var text strings.Builder
	blocking := r.blocking()
	pastes, isWhole := pastesFor(blocking)
	for _, p := range pastes {
		fmt.Fprintf(&text, "To accept this in review, add these lines to spec.accept of %s in %s:\n%s", printable(p.spec), printable(p.file), p.yaml())
	}
	fmt.Fprintf(&text, "To accept %s in this run only, run again with %s\n", plural(len(blocking), "change"), r.allowFlags(blocking))
	if !isWhole {
		text.WriteString(whenNoSpecAccepts + "\nIn a pre-commit hook, you can also commit once with SKIP=virtwave-plan.\n")
	}
	return text.String()
}

// markdownAdvice leaves out the lines to paste if they take more than the bytes given.
func (r planReport) markdownAdvice(most int) string {
	blocking := r.blocking()
	if len(blocking) == 0 {
		return ""
	}
	var text strings.Builder
	pastes, isWhole := pastesFor(blocking)
	if !isWhole {
		return "\nTo accept the changes in bold, add " + markdownCode(r.allowFlags(blocking)) + ".\n" + whenNoSpecAccepts + "\n"
	}
	for _, p := range pastes {
		fmt.Fprintf(&text, "\nTo accept the changes in bold, add these lines to `spec.accept` of %s in %s:\n\n```yaml\n%s```\n",
			markdownText(p.spec), markdownCode(p.file), p.yaml())
	}
	if text.Len() > most {
		return "\nTo accept the changes in bold, add the `accept` lines that `virtwave plan` prints as text.\n"
	}
	return text.String()
}

var plainObject = regexp.MustCompile(`^[\w.:/-]+$`)

// allowFlags names each object while they are few, and beyond that the effects.
func (r planReport) allowFlags(blocking []generator.Change) string {
	const most = 6
	var flags []string
	all := subjectsOf(r.changes)
	for _, c := range blocking {
		flag := "--allow " + c.Effect
		if len(blocking) <= most {
			if one := all.ShortForm(subjectOf(c)); plainObject.MatchString(one.Object) {
				flag += ":" + one.Object
			}
		}
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	return strings.Join(flags, " ")
}
