// Package krm speaks the protocols of kustomize and kpt: the ResourceList, and the older exec plugin's plain streams.
package krm

import (
	"errors"
	"fmt"
	"io"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// SelectAnnotation on the function's config does what --select does.
const SelectAnnotation = "virtwave.dev/select"

const (
	listAPIVersion = "config.kubernetes.io/v1"
	listKind       = "ResourceList"
	// maxInputBytes leaves room for kpt to hand back the largest run's output.
	maxInputBytes = 256 << 20
)

// Call is one invocation: the spec, and the items to pass through.
type Call struct {
	Config *yaml.RNode
	Items  []*yaml.RNode
	// plain is set for an exec plugin, which answers with a stream.
	plain bool
}

// ReadResourceList reads a KRM function's input.
func ReadResourceList(in io.Reader) (*Call, error) {
	documents, err := readDocuments(in)
	if err != nil {
		return nil, err
	}
	if len(documents) != 1 || documents[0].GetKind() != listKind {
		return nil, errors.New("standard input is not a ResourceList; to render a spec, run `virtwave render -`")
	}
	call := &Call{}
	if config := documents[0].Field("functionConfig"); config != nil && config.Value.YNode().Kind == yaml.MappingNode {
		call.Config = config.Value
	} else {
		return nil, errors.New("the ResourceList has no functionConfig; make the spec the function's config")
	}
	if items := documents[0].Field("items"); items != nil && !yaml.IsMissingOrNull(items.Value) {
		if call.Items, err = items.Value.Elements(); err != nil {
			return nil, errors.New("the ResourceList's items are not a list; write items: []")
		}
	}
	return call, call.checkItems()
}

// ReadExecPlugin reads the config file and the input stream of a legacy exec plugin.
func ReadExecPlugin(config, in io.Reader) (*Call, error) {
	configs, err := readDocuments(config)
	if err != nil {
		return nil, err
	}
	if len(configs) != 1 {
		return nil, errors.New("the plugin's config is not one spec; give each spec its own document")
	}
	call := &Call{Config: configs[0], plain: true}
	call.Items, err = readDocuments(in)
	return call, err
}

func (c *Call) checkItems() error {
	for i, item := range c.Items {
		if item.YNode().Kind != yaml.MappingNode {
			return fmt.Errorf("item %d of the ResourceList is not an object; remove it", i)
		}
	}
	return nil
}

func readDocuments(in io.Reader) ([]*yaml.RNode, error) {
	limited := &io.LimitedReader{R: in, N: maxInputBytes + 1}
	decoder := yaml.NewDecoder(limited)
	var documents []*yaml.RNode
	for {
		var parsed yaml.Node
		switch err := decoder.Decode(&parsed); {
		case limited.N == 0:
			return nil, fmt.Errorf("the input is over the limit of %d MiB; split the package", maxInputBytes>>20)
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, fmt.Errorf("%w; check what the caller passes in", err)
		case parsed.Content[0].Kind == yaml.MappingNode:
			documents = append(documents, yaml.NewRNode(parsed.Content[0]))
		}
	}
}

// Answer writes the items and the objects, with the findings as results. The items are encoded one at a time:
// the YAML encoder holds all of a document in memory, which for a fleet is gigabytes.
func (c *Call) Answer(w io.Writer, objects []*bundle.Object, found []diag.Diagnostic) error {
	results := c.results(found)
	c.Config = nil // A fleet's spec is large, and no longer needed.
	marshal := yamlout.Marshal
	if !c.plain {
		marshal = func(body any) ([]byte, error) { return yamlout.Marshal([]any{body}) }
	}
	texts, err := c.encodeItems()
	if err != nil {
		return err
	}
	generated, err := output.Encode(objects, nil, marshal)
	if err != nil {
		return err
	}
	texts = append(texts, generated...)
	if c.plain {
		return output.WriteAll(w, "---\n", texts)
	}
	envelope, err := yamlout.Marshal(resourceList{APIVersion: listAPIVersion, Kind: listKind, Results: results})
	if err != nil {
		return err
	}
	items := "items:\n"
	if len(texts) == 0 {
		items = "items: []\n"
	}
	return output.WriteAll(w, "", append([][]byte{envelope, []byte(items)}, texts...))
}

func (c *Call) encodeItems() ([][]byte, error) {
	texts := make([][]byte, len(c.Items))
	return texts, parallel.Each(len(texts), func(i int) (err error) {
		node := c.Items[i].YNode()
		if !c.plain {
			node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node}}
		}
		texts[i], err = yamlout.Encode(node)
		return err
	})
}
