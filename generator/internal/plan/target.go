package plan

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// otherTargets returns the targets that a spec keeps when it drops one. The spec is still there to accept that.
func (c *comparison) otherTargets(dropped *estate.Tree) []*estate.Tree {
	if !isDroppedTarget(dropped) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.after.Trees), func(t *estate.Tree) bool {
		old := t.Counterpart
		return old == nil || old.Target == "" || old.Chain[0] != dropped.Chain[0]
	})
}

func isDroppedTarget(t *estate.Tree) bool { return t.IsOld && t.Target != "" && t.Counterpart == nil }

// unpicked reports the VMs of a target that the spec's annotation no longer picks. A plan takes every target, but kustomize only that one.
func unpicked(old *estate.Object) []Change {
	t, next := old.Tree, old.Tree.Counterpart
	if t.Target == "" || !old.Is(kube.VirtualMachine) || next.SpecOrNil() == nil || spec.PickedBy(t.Spec).Text != t.Target {
		return nil
	}
	if now := spec.PickedBy(next.Spec); now.Text != "" && now.Text != next.Target {
		return []Change{change(old.ID, Outage, pathOf(now), "whatever syncs this spec through kustomize now gets the target %s in its place; "+
			"give each target a kustomization of its own", now.Text)}
	}
	return nil
}
