// Package output writes bundles: as one YAML stream, or as trees of files.
package output

import (
	"bufio"
	"io"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Stream writes the objects as YAML documents. Nothing is written unless all can be encoded.
func Stream(w io.Writer, objects []*bundle.Object, progress parallel.Progress) error {
	documents, err := Encode(objects, progress, yamlout.Marshal)
	if err != nil {
		return err
	}
	return WriteAll(w, "---\n", documents)
}

// Encode marshals each object's body. It holds on to nothing else, and to no body once that is done, so that
// the garbage collector, which encoding keeps busy, has less and less to trace.
func Encode(objects []*bundle.Object, progress parallel.Progress, marshal func(any) ([]byte, error)) ([][]byte, error) {
	bodies, texts := make([]kube.Body, len(objects)), make([][]byte, len(objects))
	for i, o := range objects {
		bodies[i] = o.Body
	}
	return texts, progress.Each("objects rendered", len(bodies), func(i int) (err error) {
		texts[i], err = marshal(bodies[i])
		bodies[i] = nil
		return err
	})
}

// WriteAll writes each text after the prefix.
func WriteAll(w io.Writer, prefix string, texts [][]byte) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	for _, text := range texts {
		// The writer keeps its first error for Flush.
		_, _ = buffered.WriteString(prefix)
		_, _ = buffered.Write(text)
	}
	return buffered.Flush()
}
