package spec

import (
	"reflect"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// handwritten are the fields whose entries are users' own documents, in a list or in a map.
var handwritten = []string{"resources", "patches"}

// merge lays over on top of base. Every kind of inheritance goes through it.
func merge(base, over *document.Node, diags *diag.List) *document.Node {
	return document.Merge(base, over, func(base, over *document.Node) (*document.Node, *document.Node) {
		if isHandwritten(over.Parent()) {
			return base.WithChildren(nil), over
		}
		for _, nearer := range over.Children {
			if isHandwritten(nearer) {
				reportReplaced(base.At(nearer.Key), nearer, diags)
			}
		}
		return spellOut(displace(withoutAdoptedParts(base, over), over), over)
	})
}

func isHandwritten(n *document.Node) bool {
	return n != nil && slices.Contains(handwritten, n.Key) && (isBody(n.Parent()) || isVM(n.Parent()))
}

// reportReplaced points out the inherited entries that a list drops unseen. An empty list can mean nothing else.
func reportReplaced(inherited, nearer *document.Node, diags *diag.List) {
	isDropped := func(entry *document.Node) bool {
		return !slices.ContainsFunc(nearer.Children, func(own *document.Node) bool { return reflect.DeepEqual(own.Plain(), entry.Plain()) })
	}
	merges := inherited.Kind == document.Mapping && nearer.Kind == document.Mapping
	if !merges && len(nearer.Children) > 0 && slices.ContainsFunc(inherited.Children, isDropped) {
		diags.Add(diag.ReplacedList, nearer, "this replaces the inherited %s (%s); to keep those too, write both as maps, with a name for each entry",
			nearer.Key, inherited.Location())
	}
}

// withoutAdoptedParts lets a new VM stand among adopted ones whose defaults hold half of a matcher or a disk.
// Each adopted VM supplies the other half, and a new one has none.
func withoutAdoptedParts(base, over *document.Node) *document.Node {
	// Before the last merge, a later one may still supply that half.
	isLastMerge := base.Key == "defaults" && over.Key != "defaults" && isVM(over) && !over.Has("instances")
	if !isLastMerge || over.At("adopted").Plain() != false || base.At("adopted").Plain() != true {
		return base
	}
	for _, key := range []string{"instancetype", "preference"} {
		if matcher := base.At(key); matcher.Kind == document.Mapping && !matcher.Has("name") && !matcher.Has("inferFromVolume") {
			base = drop(base, over, key)
		}
	}
	disks := base.At("disks")
	for _, disk := range disks.Children {
		if !disk.Has("size") && !slices.ContainsFunc(DiskSources, disk.Has) {
			base = base.With(drop(base.At("disks"), over.At("disks"), disk.Key))
		}
	}
	return base
}
