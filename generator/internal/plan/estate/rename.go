package estate

import (
	"cmp"
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/workload"
)

// FirstName returns the name that a VM was created under, as its formerly declares.
func (o *Object) FirstName() string {
	if !o.Mentions(workload.RenamedLabel) {
		return o.Name
	}
	template := kube.ValueOf(As[kubevirtv1.VirtualMachine](o).Spec.Template)
	return cmp.Or(workload.FirstNameIn(template.ObjectMeta.Labels), o.Name)
}

// firstID is the same for a VM under all its names.
func (o *Object) firstID() kube.ID { return o.Sibling(kube.VirtualMachine, o.FirstName()) }

// findRenames links each VM that goes to one that comes, if both were created under one name.
func findRenames(before, after *Estate) {
	arrivals := map[kube.ID]*Object{}
	for _, o := range after.Objects {
		if o.Is(kube.VirtualMachine) && o.Counterpart == nil {
			arrivals[o.firstID()] = o
		}
	}
	for _, o := range before.Objects {
		if len(arrivals) == 0 || !o.Is(kube.VirtualMachine) || o.Counterpart != nil {
			continue
		}
		if now := arrivals[o.firstID()]; now != nil && now.Renamed == nil {
			o.Renamed, now.Renamed = now, o
		}
	}
}

// retiredIndex has the retired VMs by the name that they were created under, and by the disks that they will need again.
type retiredIndex struct{ byFirstID, byDisk map[kube.ID]*Object }

func (e *Estate) indexRetired() retiredIndex {
	index := retiredIndex{map[kube.ID]*Object{}, map[kube.ID]*Object{}}
	for _, t := range slices.Concat(e.Trees, e.Neighbours) {
		cluster := kube.Cluster{Name: t.Cluster.Name, Server: t.server}
		for _, vm := range t.Retired {
			index.byFirstID[vm.firstID().On(cluster)] = vm
			for _, disk := range kube.AttachedDisks(As[kubevirtv1.VirtualMachine](vm)) {
				index.byDisk[disk.To.Underlying().On(cluster)] = vm
			}
		}
	}
	return index
}

// Retirement returns what a VM of the other side would come back as, if this side has it retired, or else nil.
func (e *Estate) Retirement(vm *Object) *Object { return e.retired().byFirstID[vm.firstID()] }

// RetiredUser returns a retired VM that attaches the disk, or nil.
func (e *Estate) RetiredUser(disk kube.ID) *Object { return e.retired().byDisk[disk.Underlying()] }
