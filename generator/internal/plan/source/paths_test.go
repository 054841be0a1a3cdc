package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// longStream is past the limit on a spec, in bytes.
func longStream() (text string, objects int) {
	var stream strings.Builder
	for ; stream.Len() <= document.MaxFileBytes; objects++ {
		fmt.Fprintf(&stream, "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c%d}\ndata: {a: %s}\n", objects, strings.Repeat("x", 100<<10))
	}
	return stream.String(), objects
}

func readAgainstSmall(t *testing.T, old string) (*Sides, []diag.Diagnostic) {
	small := filepath.Join(t.TempDir(), "small.yaml")
	if err := os.WriteFile(small, []byte("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"), 0o644); err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	sides := Paths("-", small, Input{Stdin: strings.NewReader(old)}, &diags)
	return sides, diags.Sorted()
}

func TestAStreamMayBeLongerThanASpec(t *testing.T) {
	stream, objects := longStream()
	if sides, found := readAgainstSmall(t, stream); sides == nil || len(sides.Before.Trees[0].Objects) != objects {
		t.Fatalf("not all of %d objects were read: %v", objects, found)
	}
}

func TestAMistakeInALongStreamHasItsLine(t *testing.T) {
	stream, objects := longStream()
	sides, found := readAgainstSmall(t, stream+"---\na: 1\na: 2\n")
	if want := 5*objects + 3; sides != nil || len(found) != 1 || found[0].Line != want {
		t.Fatalf("want one error on line %d, got %v", want, found)
	}
}
