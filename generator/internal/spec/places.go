package spec

import "virtwave.dev/virtwave/generator/internal/document"

// These say what a value is from where it was written, since merging comes before decoding.

// isBody reports whether a value holds the fields of spec, as spec itself and each target do.
func isBody(n *document.Node) bool {
	holder := n.Parent()
	return holder != nil && (holder.Parent() == nil || holder.Key == "targets" && isBody(holder.Parent()))
}

func isVM(n *document.Node) bool {
	holder := n.Parent()
	switch {
	case holder == nil || holder.Parent() == nil:
		return false
	case isBody(holder), isInventory(holder):
		return n.Key == "defaults"
	case holder.Key == "instances":
		return isVM(holder.Parent())
	}
	return holder.Key == "vms" && isBody(holder.Parent())
}

// isInventory reports whether a value is vmsFrom, or an entry of it.
func isInventory(n *document.Node) bool {
	if holder := n.Parent(); holder != nil && holder.Kind == document.List {
		n = holder
	}
	return n.Key == "vmsFrom" && n.Parent() != nil && isBody(n.Parent())
}

func isDisk(n *document.Node) bool {
	holder := n.Parent()
	return holder != nil && (n.Key == "disk" && isVM(holder) || holder.Key == "disks" && holder.Parent() != nil && isVM(holder.Parent()))
}
