package draft

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

const lineWidth = 110

var (
	// fieldOrder is the order of the manual. Other fields go after these, and trailingFields last.
	fieldOrder = strings.Fields(`distribution version baseDomain namespace createNamespace gitops platform network controlPlane workers
		vms adopted kind name image claim containerDisk configMap secret dataVolume external owned instanceType instancetype preference os
		cpu sockets cores threads memory memoryAsRequest size storageClass disk disks multus binding networks port targetPort ports service
		region zones infraID ami machine cluster replicas min max role ip mac interface rootDevice runStrategy source op from`)
	trailingFields = strings.Fields(`labels annotations vmMetadata templateMetadata hosts pools cloudInitDisk userData networkData
		resources patches target patch silence`)
	// namedEntries are keyed by the user's own names.
	namedEntries = strings.Fields(`vms disks networks ports hosts pools labels annotations selector nodeSelector tags interfaces`)
	// foreignFields hold other projects' YAML, which keeps the order that rendering gives it.
	foreignFields = strings.Fields(`patch value resources networkConfig readinessProbe livenessProbe tolerations taints`)
)

// Text writes the spec as one document.
func (s *Spec) Text() ([]byte, error) {
	root, err := yamlout.Node(Fields{"apiVersion": spec.APIVersion, "kind": s.Kind, "metadata": Fields{"name": s.Name}, "spec": s.Body})
	if err != nil {
		return nil, err
	}
	metadata, body := root.Content[5], root.Content[7]
	metadata.Style = yaml.FlowStyle
	sortFields(body, false)
	s.layOut(body, "", 2)
	body.Content[len(body.Content)-2].FootComment = s.Footer
	if vms := yaml.NewRNode(body).Field("vms"); vms != nil && len(vms.Value.Content()) > 0 {
		return encodeInPieces(root, vms.Value.YNode())
	}
	return yamlout.Encode(root)
}

// encodeInPieces writes the entries of vms a few at a time, on all cores. The library queues every event of a document,
// which for a fleet takes a hundred times the memory of its text.
func encodeInPieces(root, vms *yaml.Node) ([]byte, error) {
	const marker, above = "entries-go-here", "spec:\n  vms:\n"
	pieces := slices.Collect(slices.Chunk(vms.Content, 2*10))
	vms.Content = []*yaml.Node{{Kind: yaml.ScalarNode, Value: marker}, {Kind: yaml.MappingNode}}
	around, err := yamlout.Encode(root)
	texts := make([][]byte, len(pieces))
	err = errors.Join(err, parallel.Each(len(pieces), func(i int) error {
		text, err := yamlout.Encode(under("spec", under("vms", &yaml.Node{Kind: yaml.MappingNode, Content: pieces[i]})))
		texts[i] = bytes.TrimPrefix(text, []byte(above))
		return err
	}))
	return bytes.Replace(around, []byte("    "+marker+": {}\n"), slices.Concat(texts...), 1), err
}

func under(key string, value *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: key}, value}}
}

func rank(key string) int {
	if i := slices.Index(fieldOrder, key); i >= 0 {
		return i
	}
	return len(fieldOrder) + 1 + slices.Index(trailingFields, key)
}

func sortFields(node *yaml.Node, isNamed bool) {
	if node.Kind != yaml.MappingNode {
		for _, item := range node.Content {
			sortFields(item, false)
		}
		return
	}
	entries := slices.Collect(slices.Chunk(node.Content, 2))
	if !isNamed {
		slices.SortStableFunc(entries, func(a, b []*yaml.Node) int { return cmp.Compare(rank(a[0].Value), rank(b[0].Value)) })
	}
	node.Content = slices.Concat(entries...)
	for _, entry := range entries {
		if key := entry[0].Value; key == "patch" && entry[1].Kind == yaml.SequenceNode {
			sortFields(entry[1], false)
		} else if key == "platform" && !isNamed {
			sortAsDeclared(entry[1], reflect.TypeFor[spec.Platform]())
		} else if isNamed || !slices.Contains(foreignFields, key) {
			sortFields(entry[1], !isNamed && slices.Contains(namedEntries, key))
		}
	}
}

// sortAsDeclared orders the fields as their Go type does, so that a platform needs no entry in fieldOrder.
func sortAsDeclared(node *yaml.Node, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	entries := slices.Collect(slices.Chunk(node.Content, 2))
	for _, entry := range entries {
		if t.Kind() == reflect.Map {
			sortAsDeclared(entry[1], t.Elem())
		} else if field := document.ShapeOf(t).Field(entry[0].Value); field != nil {
			sortAsDeclared(entry[1], field.Type)
		}
	}
	if t.Kind() == reflect.Struct {
		keys := document.ShapeOf(t).Keys()
		slices.SortStableFunc(entries, func(a, b []*yaml.Node) int { return slices.Index(keys, a[0].Value) - slices.Index(keys, b[0].Value) })
		node.Content = slices.Concat(entries...)
	}
}

// layOut adds the comments to a block, and puts each of its values on one line if it fits.
func (s *Spec) layOut(block *yaml.Node, path string, indent int) {
	for i, child := range block.Content {
		childPath, used := path, indent+len("- ")
		if block.Kind == yaml.MappingNode {
			if i%2 == 0 {
				continue
			}
			key := block.Content[i-1]
			childPath, used = strings.TrimPrefix(path+"."+key.Value, "."), indent+len(key.Value+": ")
			key.HeadComment = s.Comments[childPath]
		}
		switch {
		case child.Kind == yaml.ScalarNode:
		case used+flowWidth(child) <= lineWidth && !s.needsBlock(childPath):
			child.Style = yaml.FlowStyle
		default:
			s.layOut(child, childPath, indent+2)
		}
	}
}

// needsBlock is true where people will add entries, and around comments.
func (s *Spec) needsBlock(path string) bool {
	for commented := range s.Comments {
		if strings.HasPrefix(commented, path+".") {
			return true
		}
	}
	return slices.Contains([]string{"vms", "hosts", "pools", "platform"}, path) || strings.HasPrefix(path, "vms.") && strings.Count(path, ".") == 1
}

func flowWidth(node *yaml.Node) int {
	if strings.Contains(node.Value, "\n") {
		return lineWidth
	}
	width := len(node.Value)
	for _, child := range node.Content {
		width += flowWidth(child) + len(", ")
	}
	return width
}
