package document

import (
	"fmt"
	"strconv"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
)

var (
	tooDeep  = fmt.Sprintf("the YAML is nested past the limit of %d levels, or an anchor contains itself; flatten it", maxDepth)
	tooLarge = fmt.Sprintf("with its aliases expanded, the YAML is past the limit of %d values or %d MiB; split it", maxNodes, maxExpandedBytes>>20)
)

const maxExpandedBytes = 4 * MaxFileBytes

// expansion turns the parser's nodes into Nodes, resolving aliases and merge keys within one file's limits.
type expansion struct {
	nodes, bytes int
	origin       *Origin
	diags        *diag.List
}

func (e *expansion) convert(parsed *yaml.Node, origin *Origin, diags *diag.List) *Node {
	e.origin, e.diags = origin, diags
	root := &Node{origin: origin, keyAt: positionOf(parsed)}
	if problem := e.measure(parsed, 0); problem != "" {
		diags.Add(diag.LimitExceeded, root.KeyLocation(), "%s", problem)
		return nil
	}
	e.fill(root, parsed)
	return root
}

// measure counts what expanding would allocate, and stops at the first limit.
func (e *expansion) measure(parsed *yaml.Node, depth int) string {
	parsed = dealias(parsed)
	e.nodes++
	e.bytes += len(parsed.Value)
	switch {
	case depth > maxDepth:
		return tooDeep
	case e.nodes > 2*maxNodes || e.bytes > maxExpandedBytes: // A value and its key are two of the parser's nodes.
		return tooLarge
	}
	for _, child := range parsed.Content {
		if parsed.Kind == yaml.SequenceNode {
			e.nodes++
		}
		if problem := e.measure(child, depth+1); problem != "" {
			return problem
		}
	}
	return ""
}

func (e *expansion) fill(n *Node, parsed *yaml.Node) {
	parsed = dealias(parsed)
	n.at = positionOf(parsed)
	switch parsed.Kind {
	case yaml.MappingNode:
		n.Kind = Mapping
		n.Children = make([]*Node, 0, len(parsed.Content)/2)
		e.addEntries(n, parsed, map[string]bool{})
	case yaml.SequenceNode:
		n.Kind = List
		n.Children = make([]*Node, len(parsed.Content))
		for i, item := range parsed.Content {
			n.Children[i] = &Node{Key: strconv.Itoa(i), inList: true, keyAt: positionOf(item), parent: n, origin: e.origin}
			e.fill(n.Children[i], item)
		}
	default:
		n.Kind, n.Text, n.quoted = scalarKind(parsed), parsed.Value, parsed.Style != 0
		if n.Kind == Absent {
			n.Kind = String
			e.diags.Reject(diag.InvalidYAML, n, "a value starts with !, which YAML reads as a tag; quote it")
		}
	}
}

// addEntries adds a mapping's own entries and then its merged ones; the first to take a key keeps it.
func (e *expansion) addEntries(n *Node, parsed *yaml.Node, taken map[string]bool) {
	var merged []*yaml.Node
	lines := make(map[string]int, len(parsed.Content)/2)
	for i := 0; i+1 < len(parsed.Content); i += 2 {
		key, value := dealias(parsed.Content[i]), parsed.Content[i+1]
		if i > 0 && parsed.Style&yaml.FlowStyle != 0 && isCutOff(parsed.Content[i-2:i+2]) {
			// Neither the path nor the message may show the key, which may be half of a password.
			e.diags.Add(diag.InvalidYAML, n.locate(positionOf(key)), "inside { }, a comma ends a value; quote the value before this one")
			for i+3 < len(parsed.Content) && isBareKey(parsed.Content[i+2], parsed.Content[i+3]) {
				i += 2
			}
			continue
		}
		entry := &Node{Key: key.Value, keyKind: scalarKind(key), keyAt: positionOf(key), parent: n, origin: e.origin}
		firstLine, repeated := lines[key.Value]
		switch {
		case key.Kind != yaml.ScalarNode:
			e.diags.Add(diag.InvalidYAML, n.locate(entry.keyAt), "a key here is a mapping or list; quote values that start with {")
			continue
		case repeated:
			e.diags.Add(diag.DuplicateKey, entry.KeyLocation(), "duplicate key, first written on line %d; keep one of the two", firstLine)
			continue
		case key.Tag == yaml.MergeTag && dealias(value).Kind == yaml.SequenceNode:
			merged = append(merged, dealias(value).Content...)
		case key.Tag == yaml.MergeTag:
			merged = append(merged, value)
		case !taken[key.Value]:
			taken[key.Value] = true
			e.fill(entry, value)
			n.Children = append(n.Children, entry)
		}
		lines[key.Value] = key.Line + e.origin.LinesBefore
	}
	for _, other := range merged {
		if dealias(other).Kind != yaml.MappingNode {
			e.diags.Add(diag.InvalidYAML, n.locate(positionOf(other)), "<< merges only mappings; point it at a mapping's anchor")
			continue
		}
		e.addEntries(n, dealias(other), taken)
	}
}

func scalarKind(parsed *yaml.Node) Kind {
	switch parsed.ShortTag() {
	case yaml.NodeTagString, yaml.MergeTag:
		return String
	case "!!binary":
		return Binary
	case yaml.NodeTagInt:
		return Int
	case yaml.NodeTagFloat:
		return Float
	case yaml.NodeTagBool:
		return Bool
	case yaml.NodeTagNull:
		return Null
	case "!!timestamp":
		return Timestamp
	}
	return Absent
}

func dealias(parsed *yaml.Node) *yaml.Node {
	if parsed.Kind == yaml.AliasNode {
		return parsed.Alias
	}
	return parsed
}

func positionOf(parsed *yaml.Node) position {
	return position{int32(parsed.Line), int32(parsed.Column)}
}
