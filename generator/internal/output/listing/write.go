package listing

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

var columns = []string{"cluster", "namespace", "name", "cpu", "memory", "disks", "addresses", "macs", "file"}

func (r Row) cells(separator string) []string {
	cpu, disks := "", make([]string, len(r.Disks))
	if r.CPU > 0 {
		cpu = strconv.Itoa(int(r.CPU))
	}
	for i, disk := range r.Disks {
		disks[i] = strings.TrimSuffix(disk.Name+":"+disk.Size.String(), ":")
	}
	return []string{
		r.Cluster, r.Namespace, r.Name, cpu, r.Memory.String(),
		strings.Join(disks, separator), strings.Join(r.Addresses, separator), strings.Join(r.MACs, separator), r.File,
	}
}

// JSON writes an array of the rows.
func JSON(w io.Writer, rows []Row) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(rows)
}

// formula matches where a spreadsheet would start one. In some locales it splits a line at semicolons, whatever the quotes.
var formula = lazy.Regexp(`(^|[;\t\r\n])([\s"]*[-+=@＋－＝＠])`)

// CSV writes a header and the rows.
func CSV(w io.Writer, rows []Row) error {
	records := [][]string{columns}
	for _, row := range rows {
		cells := row.cells(" ")
		for i, cell := range cells {
			cells[i] = formula().ReplaceAllString(cell, "$1'$2")
		}
		records = append(records, cells)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// Table writes the rows in columns, and each cluster's totals under them.
func Table(w io.Writer, rows []Row) error {
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	line := func(cells ...string) {
		for i, cell := range cells {
			if cells[i] = cmp.Or(cell, "-"); strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsPrint(r) }) {
				cells[i] = strconv.Quote(cell)
			}
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // A buffer takes everything.
	}
	line(strings.Fields(strings.ToUpper(strings.Join(columns, " ")))...)
	for _, row := range rows {
		line(row.cells(",")...)
	}
	if len(rows) > 0 {
		line()
		line("TOTAL", "VMS", "CPU", "MEMORY", "STORAGE")
	}
	isShort := false
	for _, t := range totalsOf(rows) {
		line(t.cluster, strconv.Itoa(t.vms), t.cpus.format(1, ""), t.memory.format(1<<30, "Gi"), t.storage.format(1<<30, "Gi"))
		isShort = isShort || t.cpus.isShort || t.memory.isShort || t.storage.isShort
	}
	if isShort {
		line("+ marks a total without the sizes that only the cluster knows.")
	}
	_ = table.Flush()
	_, err := text.WriteTo(w)
	return err
}

// total is one cluster's.
type total struct {
	cluster               string
	vms                   int
	cpus, memory, storage sum
}

// sum is short if any of its parts was not known.
type sum struct {
	value   float64
	isShort bool
}

func (s *sum) add(part int64) { s.value, s.isShort = s.value+float64(part), s.isShort || part == 0 }

func (s sum) format(unit float64, suffix string) string {
	if s.isShort {
		suffix += "+"
	}
	return strconv.FormatFloat(math.Round(100*s.value/unit)/100, 'f', -1, 64) + suffix
}

// totalsOf takes rows in order of cluster, and counts a disk once however many VMs share it.
func totalsOf(rows []Row) (totals []total) {
	counted := map[[3]string]bool{}
	for i, row := range rows {
		if i == 0 || row.Cluster != rows[i-1].Cluster {
			totals = append(totals, total{cluster: row.Cluster})
		}
		t := &totals[len(totals)-1]
		t.vms++
		t.cpus.add(int64(row.CPU))
		t.memory.add(int64(row.Memory))
		for _, disk := range row.Disks {
			if claim := [3]string{row.Cluster, row.Namespace, disk.Claim}; !counted[claim] {
				counted[claim] = true
				t.storage.add(int64(disk.Size))
			}
		}
	}
	return totals
}
