package render

import (
	"cmp"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// attachment is one VM's use of a disk.
type attachment struct {
	kube.Reference
	vm *bundle.Object
	in spec.Spec
}

// checkSharedDisks reports a disk that two VMs write to. It looks at finished objects, so that it sees every way
// to attach one or to make it shareable.
func (r *run) checkSharedDisks(specs []spec.Spec) {
	byDisk := map[kube.ID][]attachment{}
	var shared []kube.ID
	for _, s := range specs {
		for _, o := range r.bundles[s].Objects {
			disks := o.AttachedDisks
			if disks == nil && kube.KindOf(o.Body) == kube.VirtualMachine {
				if vm := kube.As[kubevirtv1.VirtualMachine](o.Body); vm != nil {
					disks = kube.AttachedDisks(vm)
				}
			}
			for _, disk := range disks {
				id := disk.To.Underlying()
				if byDisk[id] = append(byDisk[id], attachment{disk, o, s}); len(byDisk[id]) == 2 {
					shared = append(shared, id)
				}
			}
		}
	}
	for _, id := range shared {
		reportSharing(byDisk[id])
	}
}

func reportSharing(all []attachment) {
	// The VM that the disk is made for comes first, so that the others are the ones to change.
	slices.SortStableFunc(all, func(a, b attachment) int { return cmp.Compare(a.rank(), b.rank()) })
	for i, later := range all {
		j := slices.IndexFunc(all[:i], func(earlier attachment) bool {
			return earlier.Conflicts(later.Reference) && spec.ClusterOf(earlier.in).MayBe(spec.ClusterOf(later.in))
		})
		// Two disks of one name, or one disk for a whole group, have been reported as errors.
		if j < 0 || later.isProvisioned() || all[j].vm.Origin == later.vm.Origin {
			continue
		}
		diags, first := later.in.Head().Diags, all[j]
		if first.isProvisioned() {
			diags.Add(diag.SharedClaim, later.place(), "%s is already a disk of %s; clone it with image: pvc://%s/%[1]s",
				later.To.Name, first.vm.ID().Name, later.To.Namespace)
		} else {
			diags.Add(diag.SharedClaim, later.place(), "%s/%s has the claim %s, and so has %[1]s/%[4]s (%s); give each its own",
				later.To.Namespace, later.vm.ID().Name, later.To.Name, first.vm.ID().Name, first.place().Location())
		}
	}
}

// entry returns the disk in the VM's spec that the attachment comes from, or nil.
func (a attachment) entry() *document.Node {
	if vm, isNode := a.vm.Origin.(*document.Node); isNode && !a.vm.Handwritten {
		return spec.DiskAt(vm, a.Volume)
	}
	return nil
}

func (a attachment) isProvisioned() bool {
	return a.To.Is(kube.DataVolume) && a.entry() != nil && a.entry().At("external").Plain() != true
}

func (a attachment) rank() int {
	if a.isProvisioned() {
		return 0
	}
	return 1
}

func (a attachment) place() diag.Locator {
	switch entry := a.entry(); {
	case entry == nil:
		return cmp.Or(a.vm.PatchedBy, a.vm.Origin)
	case a.To.Is(kube.Claim):
		return entry.At("claim")
	default:
		return entry.At("dataVolume")
	}
}
