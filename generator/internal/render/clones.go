package render

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// madeDisk is a claim that an object of the run makes.
type madeDisk struct {
	kube.MadeDisk
	by *bundle.Object
	in spec.Spec
}

// clonesAClaim spares the many fleets without a clone a list of all their disks.
func (r *run) clonesAClaim(s spec.Spec) bool {
	return slices.ContainsFunc(r.bundles[s].Objects, func(o *bundle.Object) bool { return kube.MayCloneAClaim(o.Body) })
}

// checkClones reports the clones of the run's own disks that would never fill.
func (r *run) checkClones(specs []spec.Spec) {
	if !slices.ContainsFunc(specs, r.clonesAClaim) {
		return
	}
	var all []madeDisk
	sources := map[kube.ID][]*madeDisk{}
	for _, s := range specs {
		for _, o := range r.bundles[s].Objects {
			for _, disk := range kube.DisksMadeBy(o.Body) {
				if all = append(all, madeDisk{disk, o, s}); disk.CopyOf.Name != "" {
					sources[disk.CopyOf] = nil
				}
			}
		}
	}
	for i, disk := range all {
		if others, isCopied := sources[disk.Claim]; isCopied {
			sources[disk.Claim] = append(others, &all[i])
		}
	}
	sourceOf := func(clone *madeDisk) *madeDisk {
		candidates := sources[clone.CopyOf]
		i := slices.IndexFunc(candidates, func(disk *madeDisk) bool { return spec.ClusterOf(disk.in).MayBe(spec.ClusterOf(clone.in)) })
		if i < 0 {
			return nil
		}
		return candidates[i]
	}
	// A walk towards the original ends at the first disk that an earlier walk has passed.
	walkOf := map[*madeDisk]*madeDisk{}
	for i := range all {
		clone := &all[i]
		source := sourceOf(clone)
		if source == nil {
			continue
		}
		if !clone.Size.IsZero() && clone.Size.Cmp(source.Size) < 0 {
			clone.report(diag.CloneTooSmall, "size", "a clone of %s cannot be smaller than its %s, and would never fill; write size: %[2]s",
				source.Claim.Name, &source.Size)
		}
		disk := clone
		for ; disk != nil && walkOf[disk] == nil; disk = sourceOf(disk) {
			walkOf[disk] = clone
		}
		if disk != nil && walkOf[disk] == clone {
			disk.reportCircle()
		}
	}
}

func (d *madeDisk) reportCircle() {
	if d.CopyOf == d.Claim {
		d.report(diag.InvalidImage, "image", "%s would be a clone of itself; attach it with claim, or give the clone another dataVolume", d.Claim.Name)
	} else {
		d.report(diag.InvalidImage, "image", "%s is a clone of %s, which comes from it in turn, so neither would fill; give one of them an image",
			d.Claim.Name, d.CopyOf.Name)
	}
}

// report points at a field of the disk in its spec, or else at what made the object.
func (d *madeDisk) report(rule *diag.Rule, field, format string, args ...any) {
	at := d.by.Origin
	if entry, isNode := at.(*document.Node); isNode && !d.by.Handwritten {
		disk := entry
		if d.Volume != "" {
			disk = cmp.Or(spec.DiskAt(entry, d.Volume), entry)
		}
		// The root disk's image is the VM's.
		if at = disk.At(field); field == "image" && !disk.At(field).Present() {
			at = disk.Parent().At(field)
		}
	}
	d.in.Head().Diags.Add(rule, at, format, args...)
}
