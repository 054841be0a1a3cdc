package document

import "slices"

// Merge lays over on top of base: mappings merge, anything else is replaced, and null removes an entry.
// A null with nothing to remove stays, for a later merge to use or Decode to report.
// Before two mappings merge, prepare may return others in their place, such as a base without what over excludes.
// Neither input changes.
func Merge(base, over *Node, prepare func(base, over *Node) (*Node, *Node)) *Node {
	if !over.Present() {
		return base
	}
	if base.Kind != Mapping || over.Kind != Mapping {
		return over
	}
	base, over = prepare(base, over)
	inherited := make(map[string]*Node, len(base.Children))
	for _, entry := range base.Children {
		inherited[entry.Key] = entry
	}
	entries := make([]*Node, 0, len(base.Children)+len(over.Children))
	spent := slices.Concat(base.SpentNulls(), over.SpentNulls())
	for _, entry := range over.Children {
		under := inherited[entry.Key]
		delete(inherited, entry.Key)
		switch {
		case under == nil || under.Kind == Null:
			entries = append(entries, entry)
		case entry.Kind != Null:
			entries = append(entries, Merge(under, entry, prepare))
		default:
			spent = append(spent, entry)
		}
	}
	for _, entry := range base.Children {
		if inherited[entry.Key] != nil {
			entries = append(entries, entry)
		}
	}
	merged := over.WithChildren(entries)
	if len(spent) > 0 {
		merged.spentNulls = new(spent)
	}
	return merged
}

// SpentNulls returns the null entries that are gone from a merged mapping, along with what they removed.
func (n *Node) SpentNulls() []*Node {
	if n.spentNulls == nil {
		return nil
	}
	return *n.spentNulls
}

// WithChildren returns a copy of the node that has other entries.
func (n *Node) WithChildren(children []*Node) *Node {
	changed := *n
	changed.Children = children
	return &changed
}

// With returns a copy of the mapping in which entry replaces the one with its key.
func (n *Node) With(entry *Node) *Node {
	return n.WithChildren(append(n.Without(entry.Key).Children, entry))
}

// Without returns a copy of the mapping that lacks the keys.
func (n *Node) Without(keys ...string) *Node {
	return n.WithChildren(slices.DeleteFunc(slices.Clone(n.Children), func(entry *Node) bool {
		return slices.Contains(keys, entry.Key)
	}))
}
