package generator_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator"
)

func TestObjectsAreThoseOfTheStream(t *testing.T) {
	paths, _ := filepath.Glob("../fixtures/*/spec.yaml")
	compared := 0
	for _, path := range paths {
		var stream bytes.Buffer
		want := generator.Render(&stream, []string{path}, generator.Options{})
		objects, diagnostics := generator.Objects([]string{path}, generator.Options{})
		written := decodeStream(&stream)
		if len(objects) != len(written) || !cmp.Equal(diagnostics, want) {
			t.Fatalf("%s gives %d objects for %d, and\n%s", path, len(objects), len(written), lines(diagnostics))
		}
		for i, o := range objects {
			// DeepCopy panics on any type that a decoder of JSON would not give.
			got, _ := o.DeepCopy().MarshalJSON()
			want, _ := written[i].MarshalJSON()
			if compared++; !bytes.Equal(got, want) {
				t.Errorf("%s:\n%s\n%s", path, got, want)
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d objects were compared", compared)
	}
}
