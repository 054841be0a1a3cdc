// Package output writes bundles: as one YAML stream, or as trees of files.
package output

import (
	"bufio"
	"io"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Progress is told, from any goroutine, how far a step such as "files written" is. It may be nil.
type Progress func(step string, done, total int)

// Each is the function Each, with progress reported under the step's name.
func (p Progress) Each(step string, total int, work func(i int) error) error {
	if p == nil {
		return Each(total, work)
	}
	var done atomic.Int64
	return Each(total, func(i int) error {
		err := work(i)
		p(step, int(done.Add(1)), total)
		return err
	})
}

// Each calls work for every index, on all cores, and returns the first error.
func Each(total int, work func(i int) error) error {
	var next atomic.Int64
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), total) {
		workers.Go(func() error {
			for i := int(next.Add(1)) - 1; i < total; i = int(next.Add(1)) - 1 {
				if err := work(i); err != nil {
					next.Store(int64(total))
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// Stream writes the objects as YAML documents. Nothing is written unless all can be encoded.
func Stream(w io.Writer, objects []*bundle.Object, progress Progress) error {
	documents, err := Encode(objects, progress, yamlout.Marshal)
	if err != nil {
		return err
	}
	return WriteAll(w, "---\n", documents)
}

// Encode marshals each object's body. It holds on to nothing else, and to no body once that is done, so that
// the garbage collector, which encoding keeps busy, has less and less to trace.
func Encode(objects []*bundle.Object, progress Progress, marshal func(any) ([]byte, error)) ([][]byte, error) {
	bodies, texts := make([]bundle.Body, len(objects)), make([][]byte, len(objects))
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
