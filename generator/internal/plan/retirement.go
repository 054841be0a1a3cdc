package plan

import "virtwave.dev/virtwave/generator/internal/plan/estate"

func pathOfRetirement(kept *estate.Object) string { return kept.Built.RetiredBy.Location().Path }

// retired describes the deletion of a VM that its spec keeps for later. That line is consent enough.
func (c *comparison) retired(old, kept *estate.Object, path string) []Change {
	stops := change(old.ID, Outage, path, "it is retired, which stops the guest and keeps its disks; "+
		"without that line it comes back%s", newMACs(kept))
	stops.Accepted = true
	return append(c.succeeded(old, kept, path), stops)
}

// returned describes a new VM that the old side had retired.
func (c *comparison) returned(kept, now *estate.Object, path string) []Change {
	return append(c.succeeded(kept, now, path), change(now.ID, Create, path, "it was retired, and comes back on its disks"))
}

// editedRetired describes an edit to a retired VM or growth, whose harm would show only when the VM comes back.
func (c *comparison) editedRetired(now *estate.Object) []Change {
	if now.IsGrowth {
		return c.loweredGrowth(now)
	}
	if old := c.before.Retirement(now); old != nil && !old.IsIdentical(now) {
		return c.succeeded(old, now, c.pathOfNew(now))
	}
	return nil
}
