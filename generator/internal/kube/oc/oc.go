// Package oc writes the commands that are printed for people to run on one object.
package oc

import (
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
