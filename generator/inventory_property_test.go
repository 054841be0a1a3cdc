package generator_test

import (
	"encoding/csv"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// fieldPaths lists the paths into a type down to a depth, with x as the key of each map.
func fieldPaths(t reflect.Type, prefix string, depth int) (paths []string) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case depth == 0, t == reflect.TypeFor[resource.Quantity]():
	case t.Kind() == reflect.Map:
		paths = append(fieldPaths(t.Elem(), prefix+"x.", depth-1), prefix+"x")
	case t.Kind() == reflect.Struct:
		for _, field := range document.ShapeOf(t).Fields {
			paths = append(append(paths, prefix+field.Key), fieldPaths(field.Type, prefix+field.Key+".", depth-1)...)
		}
	}
	return paths
}

// A new field needs no code to be a column, and so no one would think of testing that.
func TestAnyCellInAnyColumnRendersOrIsReported(t *testing.T) {
	cells := []string{"", "a", "2", "TRUE", "0", "4Gi", "1,500", ",", "a b\nc", "[a]", "[[]]", "{a: null}", "{}", "[", "${vm.name}", "${vars.x}", "vms.csv"}
	paths, random := fieldPaths(reflect.TypeFor[spec.VM](), "", 3), rand.New(rand.NewPCG(1, 2))
	for i, path := range paths {
		records := [][]string{{"name", path}}
		if other := paths[(i+1)%len(paths)]; random.IntN(2) == 0 {
			records[0] = append(records[0], other)
		}
		for j, cell := range cells {
			records = append(records, []string{"v" + strings.Repeat("m", j), cell, cells[random.IntN(len(cells))]}[:len(records[0])])
		}
		var text strings.Builder
		must(t, csv.NewWriter(&text).WriteAll(records))
		out, found := renderRows(t, text.String(), smallDefaults, "vmsFrom: vms.csv")
		if (out == "") != found.HasErrors() {
			t.Errorf("%s gives %d bytes, and %s", path, len(out), lines(found))
		}
		for _, d := range found {
			if d.File == "vms.csv" && d.Line == 1 && d.Rule == "unknown-field" {
				t.Errorf("%s is no column: %s", path, d)
			}
		}
	}
}
