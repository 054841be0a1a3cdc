// Package oc writes the commands that are printed for people to run on one object.
package oc

import (
	"cmp"
	"fmt"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/shell"
)

// Command writes `verb... NAME -n NAMESPACE flags...`, quoted for a shell.
func Command(verb []string, id kube.ID, flags ...string) string {
	words := slices.Concat(verb, []string{id.Name})
	if id.Namespace != "" {
		words = append(words, "-n", id.Namespace)
	}
	return shell.Command(append(words, flags...)...)
}

// Delete deletes an object.
func Delete(id kube.ID) string {
	return Command([]string{"oc", "delete", kube.CommandName(id.GroupKind)}, id)
}

// Release frees an object from its owners, so that it outlives them.
func Release(id kube.ID) string {
	return Patch(kube.CommandName(id.GroupKind), id, `{"metadata":{"ownerReferences":null}}`)
}

// Patch merges JSON into the object of that name among a resource.
func Patch(resource string, id kube.ID, patch string) string {
	return Command([]string{"oc", "patch", resource}, id, "--type", "merge", "-p", patch)
}

// Restart restarts a VM.
func Restart(vm kube.ID) string { return Command([]string{"virtctl", "restart"}, vm) }

// ListMachines prints the machines that a MachineSet's label selector picks.
func ListMachines(set kube.ID, selector string) string {
	machines := set.Sibling(kube.Machine, kube.CommandName(kube.Machine))
	return Command([]string{"oc", "get"}, machines, "-l", selector, "-o", "name")
}

// ReplaceMachines deletes a MachineSet's machines, each only while all of its nodes are ready, and stops at a failure.
// A deletion returns once the node is drained and gone, by when the MachineSet has long stopped counting it.
func ReplaceMachines(set kube.ID, selector string) string {
	resource := kube.CommandName(kube.MachineSet)
	// An autoscaler may change the number meanwhile, and delete a machine first.
	replicas := Command([]string{"oc", "get", resource}, set, "-o", "jsonpath={.spec.replicas}")
	wait := Command([]string{"oc", "wait", resource}, set, "--timeout=1h", "--for=jsonpath={.status.readyReplicas}=")
	remove := shell.Command("oc", "delete", "--ignore-not-found", "-n", cmp.Or(set.Namespace, kube.MachineNamespace))
	return fmt.Sprintf(`(ready() { %s"$(%s)"; }; for machine in $(%s); do ready && %s "$machine" && ready || exit; done)`,
		wait, replicas, ListMachines(set, selector), remove)
}
