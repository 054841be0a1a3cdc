package plan

import (
	"cmp"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// strayChanges covers the files in a tree that virtwave did not write, where no one can tell what Argo CD makes of them.
// old is nil for a new object.
func strayChanges(old, now *estate.Object) (changes []Change) {
	isCopyKnown := old != nil && old.Copy != nil && now.Copy != nil && old.Copy.IsIdentical(now.Copy) && old.IsIdentical(now)
	if now.Copy != nil && !isCopyKnown {
		changes = append(changes, change(now.ID, Manual, "", "%s has another version of it, and Argo CD may apply either; "+
			"delete that file", now.Copy.StrayFile))
	}
	if !now.IsApplication() {
		return changes
	}
	if was := cmp.Or(old, &estate.Object{Delivery: &estate.Delivery{}}).Opaque; was != now.Opaque {
		changes = append(changes, change(now.ID, Manual, "", "with %s in its folder, virtwave cannot tell what it syncs or prunes; "+
			"compare with argocd app diff", cmp.Or(now.Opaque.File, was.File)))
	}
	return changes
}

// unreadable reports an object if any of its versions could not be read whole. Ask after they have been read.
func unreadable(id kube.ID, path string, versions ...*estate.Object) []Change {
	for _, o := range versions {
		if o.Fault() != nil {
			// The decoder's own message may quote a value.
			return []Change{change(id, Manual, path, "one of its fields is not of the type that a %s has, "+
				"so virtwave cannot tell all that changes; compare the two versions by hand", id.Kind)}
		}
	}
	return nil
}
