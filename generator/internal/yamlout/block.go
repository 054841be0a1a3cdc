package yamlout

import (
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// block lays out a document in which no scalar needs escaping or several lines, as most objects are, byte for byte as Encode would.
// It exists for speed: the library's encoder queues every event of a document, and took two thirds of a fleet's render.
type block struct {
	text []byte
	// declined is set once something turns up that only the library may write.
	declined bool
}

// collection writes a mapping or list. If inline is set, its first entry continues the current line.
func (b *block) collection(node *yaml.Node, indent int, inline bool) {
	step := 1
	if node.Kind == yaml.MappingNode {
		step = 2
	}
	for i := 0; i < len(node.Content); i += step {
		if i > 0 || !inline {
			for range indent {
				b.text = append(b.text, ' ')
			}
		}
		if node.Kind == yaml.MappingNode {
			b.entry(node.Content[i], node.Content[i+1], indent)
		} else {
			b.item(node.Content[i], indent)
		}
	}
}

// maxSimpleKey is the length past which the library spells a key with a question mark.
const maxSimpleKey = 128

func (b *block) entry(key, value *yaml.Node, indent int) {
	b.declined = b.declined || len(key.Value) > maxSimpleKey
	b.scalar(key)
	switch {
	case len(value.Content) == 0:
		b.text = append(b.text, ": "...)
		b.leaf(value)
	case value.Kind == yaml.MappingNode:
		b.text = append(b.text, ":\n"...)
		b.collection(value, indent+2, false)
	default:
		b.text = append(b.text, ":\n"...)
		b.collection(value, indent, false)
	}
}

func (b *block) item(value *yaml.Node, indent int) {
	b.text = append(b.text, "- "...)
	if len(value.Content) == 0 {
		b.leaf(value)
	} else {
		b.collection(value, indent+2, true)
	}
}

func (b *block) leaf(node *yaml.Node) {
	switch node.Kind {
	case yaml.MappingNode:
		b.text = append(b.text, "{}"...)
	case yaml.SequenceNode:
		b.text = append(b.text, "[]"...)
	default:
		b.scalar(node)
	}
	b.text = append(b.text, '\n')
}

func (b *block) scalar(node *yaml.Node) {
	b.declined = b.declined || !isHarmless(node.Value)
	if node.Style == yaml.DoubleQuotedStyle {
		b.text = append(append(append(b.text, '"'), node.Value...), '"')
	} else {
		b.text = append(b.text, node.Value...)
	}
}

var alwaysHarmless = func() (table [256]bool) {
	for c := range table {
		table[c] = 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || c == '/'
	}
	return table
}()

// isHarmless allows only text in which YAML gives no character a meaning.
func isHarmless(text string) bool {
	for i := range len(text) {
		switch c, isInside := text[i], i > 0 && i < len(text)-1; {
		case alwaysHarmless[c]:
		case i > 0 && strings.IndexByte("-._=,+@", c) >= 0:
		case isInside && (c == ' ' || c == ':' && text[i+1] != ' '):
		default:
			return false
		}
	}
	return true
}
