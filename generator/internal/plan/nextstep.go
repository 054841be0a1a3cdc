package plan

import (
	"encoding/json"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// isHeldUp reports whether an edit to the object is refused, so that none arrives, or makes it risky to restart a VM.
func isHeldUp(o *estate.Object, changes []Change, verdicts []verdict) bool {
	holdsUp := func(effect Effect) bool { return effect == Rejected || effect >= Manual && o.Is(kube.VirtualMachine) }
	return slices.ContainsFunc(changes, func(c Change) bool { return c.ID == o.ID && holdsUp(c.Effect) }) ||
		slices.ContainsFunc(verdicts, func(v verdict) bool { return holdsUp(v.effect) })
}

// withNextStep ends the line about some edits to an object with what makes them take effect.
func (c *comparison) withNextStep(line Change, o *estate.Object, result outcome, edits []difference) Change {
	switch {
	case result.effect == Update && o.IsAppliedByHand():
		return line.then("; unless a Cluster lists it, apply it again with oc apply")
	case result.effect == Restart:
		return line.run(c.restartCommand(o))
	case result == newMachinesOnly:
		return c.withReplacement(line, o, "; to replace the others one at a time, run this after the sync")
	case result == clusterOwned:
		return c.withReplacement(line, o, "; to set it on this one and replace its machines one at a time", patchCommand(o, edits))
	case result == frozenList && c.mayReplaceMachines(o):
		return c.withReplacement(line, o, "; after the sync, patch it and replace its machines one at a time", patchCommand(o, edits))
	case result == frozenList:
		return line.then("; after the sync, patch it").run(patchCommand(o, edits))
	}
	return line
}

// restartCommand restarts a VM, or those that have a Secret or ConfigMap as a volume. It is "" if there are too many to read.
func (c *comparison) restartCommand(o *estate.Object) string {
	const most = 5
	vms := []*estate.Object{o}
	if !o.Is(kube.VirtualMachine) {
		vms = nil
		for _, use := range c.after.Users(o.ID) {
			if use.By.Is(kube.VirtualMachine) && !use.AtCreation {
				vms = append(vms, use.By)
			}
		}
	}
	var commands []string
	for _, vm := range slices.Compact(vms) {
		if c.needsRestart(vm) {
			commands = append(commands, oc.Restart(vm.ID))
		}
	}
	if len(commands) > most {
		return ""
	}
	return strings.Join(commands, " && ")
}

// needsRestart is false for a VM that starts afresh anyway, for one that KubeVirt refuses to restart,
// and for one whose disks a restart could leave half copied.
func (c *comparison) needsRestart(vm *estate.Object) bool {
	now := runStateOf(c.after, vm)
	wasRunning := vm.Tree.IsNeighbour || vm.Counterpart != nil && !runStateOf(c.before, vm.Counterpart).IsHalted
	return wasRunning && !now.IsHalted && !now.RunsOnce && !copiesDisks(vm)
}

// runStateOf spares most plans the index of a side's VMs, which decodes them all.
func runStateOf(side *estate.Estate, vm *estate.Object) estate.VM {
	if !slices.ContainsFunc([]string{"Halted", "Once", "running"}, vm.Mentions) {
		return estate.VM{}
	}
	return side.VM(vm)
}

// machinesOf returns the selector of a MachineSet's machines, or "" if it has none to replace.
func (c *comparison) machinesOf(set *estate.Object) string {
	selector, err := metav1.LabelSelectorAsSelector(&estate.As[machinev1.MachineSet](set).Spec.Selector)
	// An empty selector would pick every machine of the cluster.
	if err != nil || selector.Empty() || replicasOf(set.Counterpart) == 0 && ceiling(c.before, set.ID) == 0 {
		return ""
	}
	return selector.String()
}

func (c *comparison) mayReplaceMachines(set *estate.Object) bool {
	return c.machinesOf(set) != "" && !c.before.DataOf(set.Counterpart).Own
}

// withReplacement ends a line with the commands that replace a MachineSet's machines, after any that come first.
func (c *comparison) withReplacement(line Change, set *estate.Object, lead string, first ...string) Change {
	switch selector := c.machinesOf(set); {
	case c.mayReplaceMachines(set):
		return line.then(lead).run(strings.Join(append(first, oc.ReplaceMachines(set.ID, selector)), " && "))
	case selector != "":
		return line.then("; its nodes store disks, so replace one only as the storage's manual says. To list them").
			run(oc.ListMachines(set.ID, selector))
	}
	return line
}

// patchCommand makes the edits to a MachineSet that no sync will.
func patchCommand(set *estate.Object, edits []difference) string {
	return oc.Patch(kube.CommandName(set.GroupKind), set.ID, mergePatch(append(edits, wholeImage(set)...)))
}

// wholeImage sets or removes each field of a MachineSet's boot image, since the cluster's may have others than git's had.
func wholeImage(set *estate.Object) (edits []difference) {
	fields := set.Fields()
	value := platform.ProviderSpecIn(fields)
	if known := platforms.ProviderSpecOf(value); known != nil {
		for _, key := range known.ImageFields {
			field := slices.Concat(platform.ProviderPath, known.ImagePath(value), []string{key})
			edits = append(edits, difference{field: field, is: untyped.At(fields, field...)})
		}
	}
	return edits
}

// mergePatch makes the edits, which must be outside lists.
func mergePatch(edits []difference) string {
	patch := untyped.Map{}
	for _, d := range edits {
		_ = unstructured.SetNestedField(patch, d.is, d.field...) // No edit lies below another.
	}
	text, _ := json.Marshal(patch) // It was JSON a moment ago.
	return string(text)
}
