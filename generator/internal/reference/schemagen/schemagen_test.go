package schemagen

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/reference"
)

type sample struct {
	Size     int      `json:"size" form:"scalar"`
	Optional string   `json:"optional" enum:"a,b"`
	Needed   string   `json:"needed" enum:"a,b" required:"true"`
	Nested   []sample `json:"nested"`
	Derived  string   `json:"-"`
}

func TestTagsShapeTheSchema(t *testing.T) {
	g := generator{definitions: map[string]*reference.Schema{}}
	g.describe(reflect.TypeFor[*sample]())
	want := &reference.Schema{
		Type: []string{"integer", "object", "null"}, Open: new(false),
		Properties: map[string]*reference.Schema{
			"size":     {Type: []string{"integer", "null"}},
			"optional": {Type: []string{"string", "null"}, Enum: []any{"a", "b", nil}},
			"needed":   {Type: []string{"string", "null"}, Enum: []any{"a", "b"}, Description: " Required."},
			"nested":   {Type: []string{"array", "null"}, Items: &reference.Schema{Ref: "#/definitions/sample"}},
		},
	}
	if diff := cmp.Diff(map[string]*reference.Schema{"sample": want}, g.definitions); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCommentsBecomeOneLine(t *testing.T) {
	const source = `package p
// T is a struct
// over two lines.
type T struct {
	// Shared by both.
	A, B int
	C    int // Not a doc comment.
}
// N is no struct.
type N int
`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	got, err := readComments(dir)
	want := map[string]string{
		"T": "T is a struct over two lines.", "T.A": "Shared by both.", "T.B": "Shared by both.", "T.C": "",
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
