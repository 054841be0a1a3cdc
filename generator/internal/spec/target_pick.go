package spec

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// TargetAnnotation on a Workload picks the target that a stream has.
const TargetAnnotation = Group + "/target"

// PickedBy returns a spec's TargetAnnotation.
func PickedBy(root *document.Node) *document.Node {
	return root.At("metadata", "annotations", TargetAnnotation)
}

// pickTargets returns those of a Workload's targets that the run is about.
func (l *Loader) pickTargets(f *family) []string {
	names, annotation := f.names(), PickedBy(f.merged)
	switch {
	case !f.complete:
	case annotation.Text != "" && f.targets[annotation.Text] == nil:
		l.Diags.Add(diag.UnknownTarget, annotation, "there is no target %q; %s", annotation.Text, otherTargets(annotation.Text, f.names()))
		if l.OneTarget {
			return nil
		}
	case l.Target != "":
		return slices.DeleteFunc(names, func(name string) bool { return name != l.Target && name != "" })
	case !l.OneTarget:
	case annotation.Text != "":
		return []string{annotation.Text}
	case len(names) > 1:
		l.Diags.Include(&f.diags)
		l.Diags.Add(diag.UnknownTarget, f.merged.At("spec", "targets"), "a stream holds one target, and there are %s; pick one with --target, "+
			"the annotation %s or the plugin parameter target, or write every tree with -o", strings.Join(names, ", "), TargetAnnotation)
		return nil
	}
	return names
}

// checkPicked reports a target that no spec has. Rendering something else in its place could have Argo CD prune what it was for.
func (l *Loader) checkPicked(searched string) {
	var names []string
	for _, f := range l.families {
		if names = append(names, f.names()...); !f.complete {
			return
		}
	}
	if l.Target != "" && !slices.Contains(names, l.Target) {
		l.Diags.Add(diag.UnknownTarget, diag.Location{File: searched}, "no Workload here has the target %q; %s", l.Target, otherTargets(l.Target, names))
	}
}

func otherTargets(wanted string, names []string) string {
	slices.Sort(names)
	if names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" }); len(names) == 0 {
		return "add it under targets, or pick none"
	}
	return diag.Instead(wanted, names)
}

// targetsOn returns the targets that a Cluster delivers when it lists the Workload.
func (l *Loader) targetsOn(c *Cluster, f *family) []string {
	return slices.DeleteFunc(f.names(), func(target string) bool {
		if target == "" {
			return false
		}
		reference := f.clusterOf(target)
		if reference.Kind != document.String {
			return true
		}
		// One whose Cluster cannot be read may be for this one, so it is loaded and reports that.
		named := l.referenced(reference, KindCluster, &diag.List{})
		return named != nil && named.At("metadata", "name").Text != c.Metadata.Name
	})
}
