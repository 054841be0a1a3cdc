package estate

import (
	"cmp"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/workload"
)

// FirstName returns the name that a spec created a VM under, which an overlay's prefix does not change.
func (o *Object) FirstName() string {
	template := kube.ValueOf(As[kubevirtv1.VirtualMachine](o).Spec.Template)
	return cmp.Or(template.ObjectMeta.Labels[workload.VMLabel], o.Name)
}

// HasFormerly reports whether a VM declares that it was created under another name.
func (o *Object) HasFormerly() bool { return o.Mentions(workload.RenamedLabel) }

// firstID is the same for a VM under all its names.
func (o *Object) firstID() kube.ID { return o.Sibling(kube.VirtualMachine, o.FirstName()) }

// findRenames links each VM that goes to one that comes, if one of them declares that both were created under one name.
func findRenames(before, after *Estate) {
	gone, come := before.unmatchedVMs(), after.unmatchedVMs()
	if len(gone) == 0 || !slices.ContainsFunc(slices.Concat(gone, come), (*Object).HasFormerly) {
		return
	}
	arrivals := map[kube.ID]*Object{}
	for _, o := range come {
		arrivals[o.firstID()] = o
	}
	for _, o := range gone {
		if now := arrivals[o.firstID()]; now != nil && now.Renamed == nil && (o.HasFormerly() || now.HasFormerly()) {
			o.Renamed, now.Renamed = now, o
		}
	}
}

func (e *Estate) unmatchedVMs() (vms []*Object) {
	for _, o := range e.Objects {
		if o.Is(kube.VirtualMachine) && o.Counterpart == nil {
			vms = append(vms, o)
		}
	}
	return vms
}
