package render

import (
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkTargets sets aside a target that repeats an earlier one's VMs in the same place, as each of its objects would collide.
func checkTargets(specs []spec.Spec) {
	earlier := map[*document.Node][]*spec.Workload{}
	for _, s := range specs {
		w, isWorkload := s.(*spec.Workload)
		if !isWorkload || w.Target == "" || w.Unusable || w.Spec.Has("cluster") && w.Cluster == nil {
			continue
		}
		siblings := earlier[w.Chain[0]]
		i := slices.IndexFunc(siblings, func(other *spec.Workload) bool {
			return other.Spec.Namespace == w.Spec.Namespace && spec.ClusterOf(other).MayBe(spec.ClusterOf(w)) &&
				slices.ContainsFunc(w.Groups, func(group *spec.VMGroup) bool { return other.Spec.VMs[group.Name] != nil })
		})
		if w.Unusable = i >= 0; w.Unusable {
			w.Diags.Add(diag.InvalidTarget, w.TargetEntry(), "the targets %s and %s put the same VMs in the namespace %s of one cluster; "+
				"give each its own cluster, gitops.server or namespace", siblings[i].Target, w.Target, w.Spec.Namespace)
		} else {
			earlier[w.Chain[0]] = append(siblings, w)
		}
	}
}

// gather includes the specs' findings. One in shared text that only some of a Workload's targets have says which.
func gather(specs []spec.Spec, into *diag.List) {
	type finding struct {
		root *document.Node
		diag.Diagnostic
	}
	targets, foundIn := map[*document.Node]int{}, map[finding][]string{}
	var findings []finding
	for _, s := range specs {
		head := s.Head()
		if head.Target == "" {
			into.Include(head.Diags)
			continue
		}
		targets[head.Chain[0]]++
		for _, d := range head.Diags.Sorted() {
			f := finding{head.Chain[0], d}
			if foundIn[f] = append(foundIn[f], head.Target); len(foundIn[f]) == 1 {
				findings = append(findings, f)
			}
		}
	}
	for _, f := range findings {
		if names := foundIn[f]; len(names) < targets[f.root] && !strings.HasPrefix(f.Path, "spec.targets.") {
			f.Message = forTargets(names) + ", " + f.Message
		}
		into.Add(f.Rule, f.Location, "%s", f.Message)
	}
}

func forTargets(names []string) string {
	const shown = 3
	switch slices.Sort(names); {
	case len(names) == 1:
		return "for the target " + names[0]
	case len(names) > shown:
		return fmt.Sprintf("for the targets %s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return "for the targets " + strings.Join(names, ", ")
}
