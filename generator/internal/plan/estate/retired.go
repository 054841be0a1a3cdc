package estate

import (
	"cmp"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// indexRetired has each retired object under its identity, and a VM also under that of its first name.
func (e *Estate) indexRetired() map[kube.ID]*Object {
	index := map[kube.ID]*Object{}
	for _, o := range e.Retired {
		if index[o.ID] = o; o.Is(kube.VirtualMachine) {
			index[o.firstID()] = cmp.Or(index[o.firstID()], o)
		}
	}
	return index
}

// FindRetired returns the retired object with the identity, or nil.
func (e *Estate) FindRetired(id kube.ID) *Object { return e.retired()[id] }

// Retirement returns what this side keeps, retired, of an object of the other side. That is nil for anything but a VM.
func (e *Estate) Retirement(vm *Object) *Object {
	if len(e.Retired) == 0 || !vm.Is(kube.VirtualMachine) {
		return nil
	}
	return cmp.Or(e.FindRetired(vm.firstID()), e.FindRetired(vm.ID))
}

// RetiredUse returns how a retired VM attaches the disk, or nil.
func (e *Estate) RetiredUse(disk kube.ID) *Use {
	return cmp.Or(near(disk.Cluster, e.uses().retiredUsers[key(disk)], func(use *Use) *Object { return use.By })...)
}
