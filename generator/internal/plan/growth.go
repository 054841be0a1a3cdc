package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
)

// growTo renders a claim that is no disk of its own: it only asks the claim of that name for a size.

// loweredGrowth describes a new or retired growth that asks for less than the claim's last.
func (c *comparison) loweredGrowth(o *estate.Object) []Change {
	size, earlier := sizeOf(o), c.formerGrowth(o.ID)
	if size.Cmp(earlier) >= 0 {
		return nil
	}
	return []Change{change(o.ID, Rejected, c.pathOfNew(o), "an earlier commit asked for %s, and a claim cannot shrink to %s; "+
		"raise growTo or remove it, unless the VM was retired all that time or the disk has been made anew", &earlier, &size)}
}

// addedGrowth describes a growth that only the new side has.
func (c *comparison) addedGrowth(o *estate.Object) Change {
	if lowered := c.loweredGrowth(o); lowered != nil {
		return lowered[0]
	}
	path, size, volume := c.pathOfNew(o), sizeOf(o), o.Sibling(kube.DataVolume, o.Name)
	was, existed := findDisk(c.before, volume)
	is, isMade := findDisk(c.after, volume)
	least := was.claim().size
	if source := is.original(); source != nil && is.claim().size.IsZero() {
		original, _ := findDisk(c.after, source.Sibling(kube.DataVolume, source.Name))
		least = original.claim().size
	}
	if existed || !isMade || c.retained[volume] != nil || size.Cmp(least) < 0 {
		return c.grown(o, least, path)
	}
	if use := c.after.FirstVMUsing(o.ID); use != nil && c.after.VM(use.By).WaitsForStart {
		return change(o.ID, Manual, path, "a new claim may not be bound until %s starts, and every sync fails until it is; "+
			"for a new disk, write size instead", use.By.ID)
	}
	return change(o.ID, Create, path, "the new disk grows to %s once it is filled, and the sync is retried until then; "+
		"for a new disk, size is quicker", &size)
}

// editedGrowth compares two versions of a claim, of which at least one is a growth.
func (c *comparison) editedGrowth(old, now *estate.Object) (changes []Change) {
	if !old.IsGrowth {
		changes = append(changes, change(now.ID, Orphan, c.formerPath(old), "the disk stays with its data, but no spec can make it any more"))
	}
	if was := sizeOf(old); was.Cmp(sizeOf(now)) != 0 {
		changes = append(changes, c.grown(now, was, c.blame(old, now, "").among("$disk.growTo", "$disk.size")))
	}
	return changes
}

func (c *comparison) grown(now *estate.Object, was resource.Quantity, path string) Change {
	is := sizeOf(now)
	if is.Cmp(was) < 0 {
		return change(now.ID, Rejected, path, "a claim cannot shrink (%s to %s); raise growTo, or remove it", &was, &is)
	}
	grows := change(now.ID, Update, path, "the claim grows to %s, if its class allows expansion; "+
		"the partition and file system are for the guest to grow", &is)
	if app := now.App; app != nil && app.Counterpart != nil && !slices.Contains(app.Counterpart.Options(), argocd.NoApplyMigration) {
		if _, isMade := findDisk(c.after, now.Sibling(kube.DataVolume, now.Name)); !isMade {
			return grows.then(". If oc apply made the claim, the sync fails unless " + app.String() + " gets its new option first")
		}
	}
	return grows
}

// droppedGrowth describes a growth that leaves git. Where the disk or its VM goes too, their lines say what happens.
func (c *comparison) droppedGrowth(old *estate.Object) []Change {
	if len(c.remainingUses(old.ID)) == 0 {
		return nil
	}
	return []Change{change(old.ID, NoEffect, c.pathOfNew(old), "the claim keeps its %s", new(sizeOf(old)))}
}
