package document

import (
	"reflect"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
)

func TestAFileIsParsedOnceForAllItsReaders(t *testing.T) {
	origin := &Origin{}
	read := func() *Table {
		table, err := ReadTable([]byte("name;a\nweb;b\n"), origin, func(row Row) int { return len(row.Cells) }, &diag.List{})
		if err != nil || len(table.Rows) != 1 {
			t.Fatal(table, err)
		}
		return table
	}
	if first, second := read(), read(); &first.Rows[0] != &second.Rows[0] {
		t.Error("the second reader has rows of its own")
	}
}

func TestReadingsOfANumber(t *testing.T) {
	for text, want := range map[string][]string{
		"007": {"7", ""}, "2.00": {"2", ""}, "100": {"100", ""}, "0,500": {"0.5", ""}, "1,500": {"1.5", "1500"}, "16384.000": {"16384", ""},
		"1,024.50": {"", "1024.5"}, "1.024,50": {"", "1024.5"}, "1 048 576": {"", "1048576"}, "1,2,3": {"", ""}, "1.024.50": {"", ""}, "": {"", ""},
	} {
		if asDecimal, asGrouped := readings(text); !reflect.DeepEqual([]string{asDecimal, asGrouped}, want) {
			t.Errorf("%q reads as %q and %q, want %q", text, asDecimal, asGrouped, want)
		}
	}
}
