package spec

import (
	"maps"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// family is a Workload's document with its bases merged in. It stands for one Workload for each target.
type family struct {
	merged   *document.Node
	chain    Chain
	diags    diag.List
	complete bool
	// targets are the entries by name. Without any, "" stands for the spec as it is.
	targets map[string]*document.Node
	loaded  map[string]*Workload
	// clusters has each target's cluster field.
	clusters map[string]string
}

func (l *Loader) familyOf(root *document.Node) *family {
	if known := l.families[root]; known != nil {
		return known
	}
	f := &family{targets: map[string]*document.Node{}, loaded: map[string]*Workload{}}
	f.merged, f.complete = l.extend(root, &f.diags, &f.chain)
	if targets := f.merged.At("spec", "targets"); targets.Present() && f.complete {
		f.complete = f.readTargets(targets)
	}
	if len(f.targets) == 0 {
		f.targets[""] = nil
	}
	f.clusters = map[string]string{}
	for target := range f.targets {
		f.clusters[target] = f.clusterOf(target).Text
	}
	if l.families == nil {
		l.families = map[*document.Node]*family{}
	}
	l.families[root] = f
	return f
}

// readTargets reports false if no target can be loaded.
func (f *family) readTargets(targets *document.Node) bool {
	shared := 0
	f.merged.At("spec").Without("targets").Walk(func(*document.Node) { shared++ })
	switch count := len(targets.Children); {
	case targets.Kind != document.Mapping && targets.Kind != document.Null:
		f.diags.Add(diag.WrongType, targets, "expected a mapping but found %s; write one such as {prod: {cluster: prod.yaml}}", targets.Kind)
	case count == 0:
		f.diags.Add(diag.InvalidTarget, targets, "there are no targets; add one, or remove the field, which gives the Workload one tree")
	case count > maxTargets || count*shared > document.MaxDecoded:
		f.diags.Add(diag.LimitExceeded, targets, "this is past the limit of %d targets, or of %d values with a copy for each; split the spec",
			maxTargets, document.MaxDecoded)
	default:
		for _, entry := range targets.Children {
			if f.isTarget(entry) {
				f.targets[entry.Key] = entry
			}
		}
	}
	return len(f.targets) > 0
}

func (f *family) isTarget(entry *document.Node) bool {
	switch {
	case !valid.Label(&f.diags, entry.KeyLocation(), entry.Key):
		return false
	case entry.Kind == document.Null:
		f.diags.Add(diag.NullEntry, entry, "an empty or null entry removes an inherited one, and there is none; write {} or delete the line")
	case entry.Kind != document.Mapping:
		f.diags.Add(diag.WrongType, entry, "expected a mapping but found %s; write fields of spec, such as {cluster: prod.yaml}", entry.Kind)
	}
	for _, field := range entry.Children {
		if slices.Contains(wholeSpecFields, field.Key) {
			f.diags.Add(diag.InvalidTarget, field.KeyLocation(), "%s is for the whole spec; move it out of the target", field.Key)
		}
	}
	return entry.Kind == document.Mapping
}

var wholeSpecFields = []string{"extends", "abstract", "targets"}

func (f *family) names() []string { return slices.Sorted(maps.Keys(f.targets)) }

// documentOf returns the spec as one target has it. Its accept adds to the spec's, so that a line counts wherever it is written.
func (f *family) documentOf(target string, diags *diag.List) *document.Node {
	entry, shared := f.targets[target], f.merged.At("spec")
	if entry == nil {
		return f.merged
	}
	own := entry.Without(wholeSpecFields...)
	if first, second := shared.At("accept"), own.At("accept"); first.Kind == document.List && second.Kind == document.List {
		own = own.With(second.WithChildren(slices.Concat(first.Children, second.Children)))
	}
	return f.merged.With(shared.WithChildren(merge(shared.Without("targets"), own, diags).Children))
}

// clusterOf returns the value of a target's cluster field.
func (f *family) clusterOf(target string) *document.Node {
	if entry := f.targets[target]; entry.Has("cluster") {
		return entry.At("cluster")
	}
	return f.merged.At("spec", "cluster")
}

// TargetEntry returns where the spec's target is written. It is absent for a spec without targets.
func (h *Header) TargetEntry() *document.Node { return h.Chain.TargetEntry(h.Target) }

// TargetEntry returns a target's entry in the nearest document that has one.
func (c Chain) TargetEntry(target string) *document.Node {
	i := slices.IndexFunc(c, func(root *document.Node) bool { return root.At("spec", "targets").Has(target) })
	return c[max(i, 0)].At("spec", "targets", target)
}
