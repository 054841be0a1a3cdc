package plan

import (
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/source"
)

// disksToLookUp lists what earlier commits may have left behind: the DataVolumes, owned or not, that only the new side has,
// and the growth of the claims that are grown, resized, cloned or copied live.
func (c *comparison) disksToLookUp() (disks []source.Disk) {
	for _, o := range c.after.Objects {
		old := o.Counterpart
		if !o.IsDisk() && !o.Is(kube.VirtualMachine) || old != nil && o.IsIdentical(old) {
			continue
		}
		add := func(id kube.ID) { disks = append(disks, source.Disk{ID: id, Tree: o.Tree}) }
		made := ownedDisks(o)
		if o.IsDisk() {
			made = []disk{standaloneDisk(o)}
		}
		for _, d := range made {
			switch was, existed := findDisk(c.before, d.ID); {
			case o.IsGrowth, existed && was.claim().size.Cmp(d.claim().size) != 0:
				add(d.Underlying())
			case !existed && d.Is(kube.DataVolume):
				add(d.ID)
				if original := d.original(); original != nil {
					add(*original)
				}
			}
		}
		if old != nil && copiesDisks(o) {
			for _, use := range attachments(c.before, old) {
				add(use.To.Underlying())
			}
		}
	}
	return disks
}
