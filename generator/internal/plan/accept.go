package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/internal/consent"
	"virtwave.dev/virtwave/internal/paths"
)

// Acceptance is the line that would accept a change, and the spec to add it to.
type Acceptance struct{ File, Spec, Line string }

// acceptor is a spec of the new side in which accept counts.
type acceptor struct {
	tree *estate.Tree
	// added are the lines that count, by the name of their object.
	added map[string][]*acceptLine
	// own holds the text of the lines that it has or had, and others of those that it may have had. None would count if pasted.
	own, others map[string]bool
}

// acceptLine is one added line. The specs that inherit it share it.
type acceptLine struct {
	consent.Allowance
	at *document.Node
	// fits are the changes that it names, once for each spec or target that has the line.
	fits []*Change
}

// accept marks the changes that the specs accept, and says for the others what to write.
func (c *comparison) accept(changes []Change, diags *diag.List) {
	acceptors, lines := c.acceptors()
	all := consent.NewSubjects()
	var risky []*Change
	for i := range changes {
		if changes[i].NeedsConsent() {
			all.Add(changes[i].subject())
			risky = append(risky, &changes[i])
		}
	}
	for _, change := range risky {
		for _, tree := range append(answerableFor(change.object), c.otherTargets(change.object.Tree)...) {
			a := acceptors[tree]
			if a == nil {
				continue
			}
			for _, line := range a.added[change.Name] {
				if line.Fits(change.subject()) {
					line.fits = append(line.fits, change)
				}
			}
			if change.ToAccept.Line == "" {
				change.ToAccept = a.propose(all.ShortForm(change.subject()))
			}
		}
	}
	for _, line := range lines {
		line.apply(all, diags)
	}
	for i := range changes {
		if changes[i].object = nil; changes[i].Accepted {
			changes[i].ToAccept = Acceptance{}
		}
	}
}

// acceptors leaves out a spec whose earlier version is not known, since any of its lines may be an old one.
func (c *comparison) acceptors() (acceptors map[*estate.Tree]*acceptor, lines []*acceptLine) {
	hasSpecs, inOldSpecs := false, map[string]bool{}
	// A line that has only moved between the targets of a spec, or above them, is an old one.
	inOldTargets := map[*document.Node]map[string]bool{}
	for _, t := range c.before.Trees {
		hasSpecs = hasSpecs || t.Spec != nil
		addText(inOldSpecs, t.Spec)
		if t.Target != "" && inOldTargets[t.Chain[0]] == nil {
			inOldTargets[t.Chain[0]] = map[string]bool{}
			for _, line := range t.Chain.AcceptLines() {
				inOldTargets[t.Chain[0]][line.Text], inOldSpecs[line.Text] = true, true
			}
		}
	}
	acceptors = map[*estate.Tree]*acceptor{}
	byNode := map[*document.Node]*acceptLine{}
	for _, t := range c.after.Trees {
		old := t.Counterpart
		if t.Spec == nil || !hasSpecs || old == nil && t.IsBrought || old != nil && old.Spec == nil {
			continue
		}
		a := &acceptor{tree: t, added: map[string][]*acceptLine{}, own: map[string]bool{}}
		// A spec with a new folder or target may be any old one, renamed, split or joined.
		if acceptors[t] = a; old == nil || old.Path != t.Path || old.Target != t.Target {
			a.others = inOldSpecs
		} else if t.Target != "" {
			a.others = inOldTargets[old.Chain[0]]
		}
		addText(a.own, t.Spec, old.SpecOrNil())
		for _, at := range t.Chain.AddedAccept(t.Target, c.earlierChain(t)) {
			allowance, err := consent.ParseLine(at.Text)
			if err != nil || a.others[at.Text] {
				continue
			}
			if byNode[at] == nil {
				byNode[at] = &acceptLine{Allowance: allowance, at: at}
				lines = append(lines, byNode[at])
			}
			a.added[allowance.Name()] = append(a.added[allowance.Name()], byNode[at])
		}
	}
	return acceptors, lines
}

// earlierChain ends before the first base that is another file now, as when a spec has moved beside a namesake of its base.
func (c *comparison) earlierChain(t *estate.Tree) spec.Chain {
	if t.Counterpart == nil {
		return nil
	}
	inRepository := func(root *document.Node) string {
		name, _ := paths.Within(paths.Real(root.Origin().Root), paths.Real(root.Origin().Name))
		return name
	}
	earlier := t.Counterpart.Chain
	for i := 1; c.hasHistory && i < min(len(earlier), len(t.Chain)); i++ {
		if inRepository(earlier[i]) != inRepository(t.Chain[i]) {
			return earlier[:i]
		}
	}
	return earlier
}

func addText(set map[string]bool, specs ...*document.Node) {
	for _, root := range specs {
		for _, line := range spec.AcceptLines(root) {
			set[line.Text] = true
		}
	}
}

// answerableFor returns the trees of the new side whose accept covers an object: its own spec's, on either side,
// and then those of the Clusters that list or listed that. Some may be nil.
func answerableFor(o *estate.Object) (trees []*estate.Tree) {
	own := []*estate.Tree{o.Tree, o.Tree.Counterpart}
	if next := cmp.Or(o.Counterpart, o.Renamed); next != nil {
		own = []*estate.Tree{next.Tree, next.Tree.Counterpart, o.Tree, o.Tree.Counterpart}
	}
	var listers []*estate.Tree
	for _, t := range own {
		if t != nil && t.Root != nil && t.Root.App != nil {
			listers = append(listers, t.Root.App.Tree)
		}
	}
	for _, t := range slices.Concat(own, listers) {
		if t != nil && t.IsOld {
			t = t.Counterpart
		}
		trees = append(trees, t)
	}
	return trees
}

// propose gives the line a reason where the spec has had that text, as only a new line counts.
func (a *acceptor) propose(allowance consent.Allowance) Acceptance {
	line := allowance.String()
	if read, err := consent.ParseLine(line); err != nil || read != allowance {
		return Acceptance{}
	}
	for time := 2; a.own[line] || a.others[line]; time++ {
		line = allowance.String() + " (time " + strconv.Itoa(time) + ")"
	}
	return Acceptance{a.tree.File, a.tree.Owner(), line}
}

func (line *acceptLine) apply(all consent.Subjects, diags *diag.List) {
	var forms []string
	for _, change := range line.fits {
		forms = append(forms, all.FullForm(change.subject()).String())
	}
	slices.Sort(forms)
	switch forms = slices.Compact(forms); len(forms) {
	case 0:
		diags.Add(diag.UnusedAccept, line.at, "no change to this spec's objects needs this line; remove it, or copy what the plan prints")
	case 1:
		for _, change := range line.fits {
			change.Accepted = true
		}
	default:
		diags.Add(diag.UnusedAccept, line.at, "this line fits several objects, so it accepts none; name each: %s",
			strings.Join(forms, ", "))
	}
}
