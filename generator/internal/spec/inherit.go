package spec

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// extend merges the chain of specs that root extends under it. It adds them to chain, and reports false if a link is broken.
func (l *Loader) extend(root *document.Node, diags *diag.List, chain *Chain) (*document.Node, bool) {
	*chain = append(*chain, root)
	reference := root.At("spec", "extends")
	if reference.Kind != document.String {
		return root, true
	}
	base := l.referenced(reference, root.At("kind").Text, diags)
	switch {
	case base == nil:
		return root, false
	case slices.Contains(*chain, base):
		diags.Add(diag.SpecReference, reference, "%q leads back to this spec; break the circle", reference.Text)
		return root, false
	case len(*chain)+1 > maxExtends: // base is one of the specs too.
		diags.Add(diag.LimitExceeded, reference, "extends goes past the limit of %d specs; shorten the chain", maxExtends)
		return root, false
	}
	base, ok := l.extend(base, diags, chain)
	if inherited := base.At("spec"); inherited.Kind != document.Mapping {
		diags.Add(diag.SpecReference, reference, "%q has no spec to inherit; give it one", reference.Text)
		return root, false
	}
	return root.With(document.Merge(base.At("spec").Without("abstract"), root.At("spec"), displace)), ok
}

// inheritGitOps leaves out path and name, which would make the two trees collide.
func inheritGitOps(root *document.Node, cluster *Cluster) *document.Node {
	settings := cluster.At("spec", "gitops")
	if settings.Kind != document.Mapping {
		return root
	}
	inherited := cluster.At("spec").WithChildren([]*document.Node{settings.Without("path", "name")})
	return root.With(document.Merge(inherited, root.At("spec"), displace))
}

// declineKeys turns each VM's `sshKeys: null` into an empty list. Otherwise the cluster's keys, which apply where a VM has none, would take its place.
func declineKeys(n *document.Node) *document.Node {
	if n.Key == "sshKeys" && n.Kind == document.Null && isVM(n.Parent()) {
		empty := n.WithChildren(nil)
		empty.Kind = document.List
		return empty
	}
	leadsToVMs := n.Parent() == nil || isVM(n) || slices.Contains([]string{"spec", "vms", "instances"}, n.Key)
	if n.Kind != document.Mapping || !leadsToVMs {
		return n
	}
	children := make([]*document.Node, len(n.Children))
	for i, child := range n.Children {
		children[i] = declineKeys(child)
	}
	return n.WithChildren(children)
}

// applyDefaults merges defaults under every entry of vms, and each entry under its instances.
// It reports false, before doing the work, if that would pass a limit.
func (l *Loader) applyDefaults(root *document.Node, diags *diag.List) (*document.Node, bool) {
	body := root.At("spec")
	defaults, vms := body.At("defaults"), body.At("vms")
	if vms.Kind != document.Mapping {
		return root, true
	}
	if defaults.Kind != document.Mapping && defaults.Kind != document.Null && defaults.Present() {
		diags.Add(diag.WrongType, defaults, "expected a mapping but found %s; write the VMs' shared fields under it", defaults.Kind)
		return root, false
	}
	entries := make([]*document.Node, len(vms.Children))
	merged := 0
	for i, written := range vms.Children {
		entry := document.Merge(defaults, written, displace)
		size, at := groupSize(entry)
		l.machines += size
		merged += (1 + len(entry.At("instances").Children)) * (breadth(defaults) + breadth(written))
		switch {
		case size > maxGroupSize:
			diags.Add(diag.LimitExceeded, at, "%d VMs are past the limit of %d in one group; split it", size, maxGroupSize)
			return root, false
		case l.machines > maxMachines || merged > document.MaxDecoded:
			diags.Add(diag.LimitExceeded, vms, "this run is past the limit of %d VMs, or of %d values with defaults applied; render fewer specs at once",
				maxMachines, document.MaxDecoded)
			return root, false
		}
		entries[i] = applyToInstances(entry)
	}
	return root.With(body.With(vms.WithChildren(entries))), true
}

func applyToInstances(entry *document.Node) *document.Node {
	instances := entry.At("instances")
	if instances.Kind != document.Mapping {
		return entry
	}
	shared := entry.Without("count", "instances")
	merged := make([]*document.Node, len(instances.Children))
	for i, instance := range instances.Children {
		merged[i] = document.Merge(shared, instance, displace)
	}
	return entry.With(instances.WithChildren(merged))
}

// DiskSources are the fields of a disk that exclude each other.
var DiskSources = []string{"image", "claim", "containerDisk", "configMap", "secret", "external"}

func chosen(n *document.Node) bool { return n.Present() && n.Kind != document.Null }

// drop leaves what nearer removes by null, or the null would have nothing to remove.
func drop(from, nearer *document.Node, keys ...string) *document.Node {
	return from.Without(slices.DeleteFunc(slices.Clone(keys), nearer.Has)...)
}

// displace drops the inherited fields of a VM or disk that a nearer choice excludes.
func displace(base, over *document.Node) *document.Node {
	if base.Has("growTo") && isDisk(over) && (chosen(over.At("containerDisk")) || chosen(over.At("configMap")) || chosen(over.At("secret"))) {
		return drop(base, over, "growTo")
	}
	if !isVM(over) {
		return base
	}
	if chosen(over.At("instancetype")) {
		base = drop(base, over, "cpu", "memory", "memoryAsRequest")
	}
	disk := over.At("disk")
	hasSource := slices.ContainsFunc(disk.Children, func(field *document.Node) bool {
		return slices.Contains(DiskSources, field.Key) && chosen(field)
	})
	if hasSource {
		base = drop(base, over, "image")
	}
	if inherited := base.At("disk"); inherited.Kind == document.Mapping && (hasSource || chosen(over.At("image"))) {
		base = base.With(drop(inherited, disk, DiskSources...))
	}
	return base
}

func isDisk(n *document.Node) bool {
	holder := n.Parent()
	return holder != nil && (n.Key == "disk" && isVM(holder) || holder.Key == "disks" && holder.Parent() != nil && isVM(holder.Parent()))
}

func isVM(n *document.Node) bool {
	holder := n.Parent()
	switch {
	case holder == nil || holder.Parent() == nil:
		return false
	case holder.Parent().Parent() == nil:
		return n.Key == "defaults"
	case holder.Key == "instances":
		return isVM(holder.Parent())
	}
	return holder.Key == "vms" && holder.Parent().Parent().Parent() == nil
}
