package listing

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestNoCellIsAFormula(t *testing.T) {
	for _, start := range []string{"=", "+", "-", "@", " =", "\t=", "\r=", "\n=", "a;=", `a;"=`, "＝"} {
		text := start + "SUM(A1)"
		var out strings.Builder
		row := Row{Cluster: text, Namespace: text, Name: text, Disks: []Disk{{Name: text}}, Addresses: []string{text}, MACs: []string{text}, File: text}
		if err := CSV(&out, []Row{row}); err != nil {
			t.Fatal(err)
		}
		// Some locales split at semicolons.
		for _, separator := range ",;" {
			reader := csv.NewReader(strings.NewReader(out.String()))
			reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = separator, true, -1
			records, err := reader.ReadAll()
			if err != nil || len(records) < 2 {
				t.Fatalf("%q gives %d records: %v", start, len(records), err)
			}
			for _, record := range records {
				for _, cell := range record {
					if strings.IndexAny(strings.TrimSpace(cell), "=+-@＝") == 0 {
						t.Errorf("%q gives the cell %q", start, cell)
					}
				}
			}
		}
	}
}

func TestAFileNameCannotBreakTheTable(t *testing.T) {
	var out strings.Builder
	if err := Table(&out, []Row{{Name: "web", File: "a\n\tb\x1b[2J"}}); err != nil || !strings.Contains(out.String(), `"a\n\tb\x1b[2J"`) {
		t.Errorf("%v:\n%s", err, &out)
	}
}
