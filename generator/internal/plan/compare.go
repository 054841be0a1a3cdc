package plan

import (
	"slices"
	"sync"

	"virtwave.dev/virtwave/generator/internal/parallel"
)

// comparison is the two sides, paired. Its methods only read, so they run on all cores.
type comparison struct {
	before, after *state
	// successors gives each old spec's Kind/name on the new side.
	successors func() map[string]string
}

// compare returns what going from one state to the other will do, worst first. It uses both up.
func compare(before, after *state, progress parallel.Progress) []Change {
	assumeNamespaces(before, after)
	pair(before, after)
	assumeOwners(before)
	assumeOwners(after)
	assumeApplications(before)
	assumeApplications(after)
	c := &comparison{before: before, after: after}
	c.successors = sync.OnceValue(c.matchSpecs)

	found := make([][]Change, len(before.objects))
	_ = progress.Each("objects compared", len(found), func(i int) error {
		found[i] = c.changesTo(before.objects[i])
		return nil
	})
	changes := slices.Concat(found...)
	for _, o := range after.objects {
		if o.counterpart == nil || changesCluster(o.counterpart) {
			changes = append(changes, c.created(o)...)
		}
	}
	sortWorstFirst(changes)
	return changes
}

func (c *comparison) changesTo(old *object) []Change {
	switch {
	case old.isUnsynced && old.counterpart == nil:
		return []Change{c.removedUnsynced(old)}
	case c.isDeleted(old):
		return c.deleted(old)
	case old.counterpart == nil || changesCluster(old) || c.losesApplication(old):
		return c.leftBehind(old)
	}
	changes := c.handedOver(old)
	if !isIdentical(old.content, old.counterpart.content) {
		changes = append(changes, c.edited(old, old.counterpart)...)
	}
	switch now := old.counterpart; {
	case now.isReplaced && !old.isReplaced:
		// The annotation that asks for it is itself an edit to apply.
		changes = append(changes, replaced(old, c.siteOf(old, now, "").blameField(annotationsField, annotationCauses))...)
	case now.isReplaced && len(changes) > 0:
		changes = append(changes, replaced(old, changes[0].Path)...)
	}
	return changes
}

func (c *comparison) created(o *object) []Change {
	if o.isUnsynced {
		return []Change{c.createdUnsynced(o)}
	}
	if o.isDisk() && c.before.vms().templates[diskKey(o.ID)] != nil {
		return nil // The VM that owned it says what happens.
	}
	path := c.pathOfNew(o)
	if o.application != nil && o.app == nil && o.built != nil {
		return []Change{change(o.ID, Create, path, "it is new, and no Application delivers it; apply it once, with oc apply")}
	}
	if o.Kind == kindDataVolume && c.before.hasBareClaim(o.ID) {
		return []Change{overClaim(o.ID, path)}
	}
	changes := []Change{change(o.ID, Create, path, "it is new")}
	if o.Kind == kindVM {
		changes = append(changes, c.newOwnedDisks(o)...)
	}
	return changes
}
