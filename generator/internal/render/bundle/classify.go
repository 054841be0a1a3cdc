package bundle

import (
	"slices"
	"sync"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// Classify marks each object with what its kind and content mean for delivery, whoever made it.
func (b *Bundle) Classify() {
	find, scaled := b.Finder(), sync.OnceValue(b.scaledSets)
	for _, o := range b.Objects {
		if o.Borrowed {
			continue
		}
		kind := kube.Lookup(kube.KindOf(o.Body))
		o.Unawaited, o.Injected = o.Unawaited || kind.Unawaited, kind.Injected
		if o.ClusterOwned = kube.ClusterOwned(o.Body); kube.KindOf(o.Body) == kube.MachineSet {
			o.ClusterOwned = ownedInMachineSet(o.Body, scaled()[o.Body.GetName()])
		}
		isDisposable := o.Handwritten && kube.IsDisposable(o.Body)
		o.Protected = o.Protected || o.Partial || !isDisposable && o.Retains(kube.DataOf(o.Body, find))
	}
}

// Retains reports whether any of the object's data has not been given up with retain: false.
func (o *Object) Retains(data kube.Data) bool {
	if len(o.Unretained) == 0 {
		return data.Any()
	}
	// A persistent TPM may hold the keys to any of the disks.
	return data.HasKeys() && o.RetainsADisk ||
		slices.ContainsFunc(data.Disks, func(disk kube.Reference) bool { return !slices.Contains(o.Unretained, disk.Volume) })
}

// Finder looks up the objects as they are when it is first called, and then those of the Cluster.
func (b *Bundle) Finder() kube.Finder {
	index := sync.OnceValue(func() map[kube.ID]kube.Body {
		byID := make(map[kube.ID]kube.Body, len(b.Objects))
		for _, o := range b.Objects {
			byID[o.ID()] = o.Body
		}
		return byID
	})
	return func(id kube.ID) kube.Body {
		if own := index()[id]; own != nil || b.OnCluster == nil {
			return own
		}
		return b.OnCluster(id)
	}
}
