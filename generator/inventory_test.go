package generator_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"virtwave.dev/virtwave/generator"
)

// renderRows renders a spec's body beside the file vms.csv.
func renderRows(t *testing.T, csv string, body ...string) (string, generator.Diagnostics) {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("vms.csv", []byte(csv), 0o644))
	must(t, os.WriteFile("spec.yaml", []byte(workload(body...)), 0o644))
	var out bytes.Buffer
	diagnostics := generator.Render(&out, []string{"spec.yaml"}, generator.Options{})
	return out.String(), diagnostics
}

// assertSameVMs holds a file's rows to the entries of vms that they stand for.
func assertSameVMs(t *testing.T, csv string, fromRows, fromEntries []string) {
	t.Helper()
	got, diagnostics := renderRows(t, csv, fromRows...)
	want, wanted := renderRows(t, "", fromEntries...)
	if diagnostics.HasErrors() || wanted.HasErrors() || len(diagnostics) != len(wanted) {
		t.Fatalf("the rows give:\n%s\nand the entries:\n%s", lines(diagnostics), lines(wanted))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const smallDefaults = "defaults: {image: fedora, memory: 1Gi}"

func TestFilesAsSpreadsheetsSaveThem(t *testing.T) {
	const (
		header = "name,memory,cpu,disks.data.size,labels.tier,vars.note\n"
		rows   = "web,4Gi,2,20Gi,front,\"a, \"\"b\"\" ;\nc\"\ndb,8Gi,,,,\n"
		clean  = header + rows
		shared = `defaults: {image: fedora, vars: {note: none}, annotations: {note: "${vars.note}"}}`
		vms    = `vms: {web: {memory: 4Gi, cpu: 2, disks: {data: {size: 20Gi}}, labels: {tier: front}, vars: {note: "a, \"b\" ;\nc"}}, db: {memory: 8Gi}}`
	)
	separatedBy := func(separator string) string {
		return strings.Replace(strings.ReplaceAll(clean, ",", separator), `"a`+separator, `"a,`, 1)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(separatedBy("\t"))
	must(t, err)
	for name, csv := range map[string]string{
		"clean":             clean,
		"semicolons":        separatedBy(";"),
		"tabs":              separatedBy("\t"),
		"sep":               "sep=;\n" + separatedBy(";"),
		"BOM":               "\ufeff" + clean,
		"UTF-16":            utf16,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"no last break":     strings.TrimSuffix(clean, "\n"),
		"empty rows":        "\n,,,,,\n" + header + " \n,,,,,\n" + rows + ",,,,,\n\n\x1a",
		"empty columns":     strings.Replace(strings.ReplaceAll(clean, "\n", ",,\n"), ";,,\n", ";\n", 1),
		"first is empty":    "," + header + "," + strings.Replace(rows, "db", ",db", 1),
		"ragged":            strings.Replace(clean, "8Gi,,,,", "8Gi", 1),
		"title":             "Our \"lab\"; all of it\nName,Inventory of the lab\n\n" + clean,
		"inch mark":         "The 19\" rack\n" + clean,
		"quotes in a title": "The \"A\" and 19\" racks\n" + clean,
		"rows end in one":   header + strings.NewReplacer("c\"\n", "c\",\n", ",\n", ",,\n").Replace(rows),
		"padded":            strings.ReplaceAll(header, ",", " , ") + " web ,\u00a04Gi , 2,20Gi\t,front, \"a, \"\"b\"\" ;\nc\"  \ndb , 8Gi , , , ,\n",
		"capitals":          strings.ToUpper(header) + strings.Replace(rows, "web", "WEB", 1),
		"title case":        "Name,Memory,Cpu,Disks.Data.Size,Labels.Tier,Vars.Note\n" + rows,
		"two exports":       strings.Replace(clean, "db,", header+"db,", 1),
		"units spelt anew":  strings.NewReplacer("4Gi", `"4,096 MiB"`, "20Gi", "20 GiB", ",2,", ",2.00,").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			assertSameVMs(t, csv, []string{shared, "vmsFrom: vms.csv"}, []string{shared, vms})
		})
	}
}

func TestCellsAreTypedByTheirField(t *testing.T) {
	const key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGsRTlzxoRH3POkOX6jGTEC3AfJZ6mq1bYd4UObiHu1K"
	for _, c := range []struct{ header, cells, fields string }{
		{"labels.a|labels.b|labels.c|hostname", "007|true|4.20|1", `labels: {a: "007", b: "true", c: "4.20"}, hostname: "1"`},
		{"labels.Example.com/Cost.Center|annotations.a.b", "x|[y", `labels: {example.com/Cost.Center: x}, annotations: {a.b: "[y"}`},
		{"liveMigration|rng|networkMultiqueue|firmware.tpm", "TRUE|0|Yes|FALSCH", "liveMigration: true, rng: false, networkMultiqueue: true, firmware: {tpm: false}"},
		{"runstrategy|firmware.boot", "halted|EFI", "runStrategy: Halted, firmware: {boot: efi}"},
		{"cpu|cpu.cores", "02|4", "cpu: {sockets: 2, cores: 4}"},
		{"Requests.CPU|requests.memory|limits.cpu", "0,5|512 MiB|1000m", "requests: {cpu: 500m, memory: 512Mi}, limits: {cpu: 1}"},
		{"tablet|spread", "Yes|Zone", "tablet: true, spread: zone"},
		{"tablet", "USB", "tablet: usb"},
		{"instancetype", "u1.small", "instancetype: u1.small"},
		{"ports.http|ports.http.route|ports.ssh", "8,080|x|22", "ports: {http: {port: 8080, route: true}, ssh: 22}"},
		{"ports.http|ports.http.route|ports.http.route.host", "80|true|a.example.com", "ports: {http: {port: 80, route: {host: a.example.com}}}"},
		{"networks.lan.multus|networks.lan.address|networks.lan.dns", "lan|10.0.0.5/24, fd00::5/64|10.0.0.2;10.0.0.3",
			`networks: {lan: {multus: lan, address: [10.0.0.5/24, "fd00::5/64"], dns: [10.0.0.2, 10.0.0.3]}}`},
		{"sshKeys", fmt.Sprintf("\"%s Doe, Jane; %[1]s\n%[1]s c\"", key), fmt.Sprintf(`sshKeys: ["%s Doe, Jane", %[1]s, %[1]s c]`, key)},
		{"Labels.costCenter|Labels.AppID|LABELS.K8S-APP|Labels.Part-Of", "a|b|c|d", "labels: {costCenter: a, AppID: b, k8s-app: c, part-of: d}"},
		{"gpus", "a.com/b a.com/c", "gpus: [a.com/b, a.com/c]"},
		{"readinessProbe.tcpSocket.port", "22", "readinessProbe: {tcpSocket: {port: 22}}"},
		{"tolerations", "[{key: a, operator: Exists}]", "tolerations: [{key: a, operator: Exists}]"},
		{"cloudInit.hostname|cloudInit.package_upgrade|cloudInit.packages", "007|TRUE|[git, vim]",
			`cloudInit: {hostname: "007", package_upgrade: true, packages: [git, vim]}`},
		{"count|vars.Unused|hostname", "2||${vm.name}", `count: 2, vars: {}, hostname: "${vm.name}"`},
		{"VARS.DBHOST|hostname", "a|${vars.dbHost}", "hostname: a"},
	} {
		t.Run(c.header, func(t *testing.T) {
			assertSameVMs(t, "name|"+c.header+"\nweb|"+c.cells+"\n",
				[]string{smallDefaults, "vmsFrom: vms.csv"}, []string{smallDefaults, "vms: {web: {" + c.fields + "}}"})
		})
	}
}

func TestNumbersOfEveryLocale(t *testing.T) {
	for _, c := range []struct{ separator, unit, cell, want, problem string }{
		{",", "Mi", `"16,384"`, "16Gi", ""},
		{";", "Mi", "16.384", "16Gi", ""},
		{";", "Mi", "16,384", "16Gi", ""},
		{";", "Mi", "16\u202f384", "16Gi", ""},
		{";", "Mi", "16'384.00", "16Gi", ""},
		{";", "Mi", "1.048.576,0", "1Ti", ""},
		{";", "Mi", "2Gi", "2Gi", ""},
		{";", "Gi", "1,5", "1536Mi", ""},
		{";", "Gi", "0,500", "512Mi", ""},
		{",", "Gi", `"1,024"`, "1Ti", ""},
		{",", "Gi", "512 MB", "512Mi", ""},
		{",", "G", "4.10 GB", "4100M", ""},
		{";", "Mi", "16.384Mi", "16Gi", ""},
		{";", "Mi", "1.125Gi", "1152Mi", ""},
		{";", "Mi", "4gi", "4Gi", ""},
		{";", "Mi", "512m", "512Mi", ""},
		{";", "Mi", "4G", "4G", ""},
		{";", "Mi", "4 G", "4G", ""},
		{";", "M", "4,000,000 KB", "4G", ""},
		{";", "Gi", "4E+00", "4Gi", ""},
		{";", "Gi", "1,500", "", "may mean 1.5 or 1500"},
		{",", "Gi", "1.500", "", "may mean 1.5 or 1500"},
		{";", "Mi", "1,63,84", "", "not a size"},
		{";", "Mi", "1.6E+04", "", "rounded by the spreadsheet"},
		{";", "Mi", "1,6384E+04", "16Gi", ""},
		{";", "Mi", "-1", "", "not a size"},
		{";", "Mi", "hunter2", "", "not a size"},
		{";", "Mi", "4 apples", "", "not a size"},
	} {
		csv := "VM" + c.separator + "RAM\na" + c.separator + c.cell + "\n"
		out, found := renderRows(t, csv, smallDefaults, "vmsFrom: {file: vms.csv, columns: {VM: name, RAM: {field: memory, unit: "+c.unit+"}}}")
		if c.problem == "" && !strings.Contains(out, "guest: "+c.want+"\n") ||
			c.problem != "" && (len(found) != 1 || !strings.Contains(found[0].Message, c.problem)) {
			t.Errorf("%q in %s: want %s%s, got %s\n%s", c.cell, c.unit, c.want, c.problem, lines(found), out)
		}
	}
}

func TestOrderOfMerging(t *testing.T) {
	assertSameVMs(t, "name,labels.c,labels.d,hostname\na,row,row,h\nb,,,\nOld Box,,,\n",
		[]string{
			"defaults: {image: fedora, memory: 1Gi, labels: {a: spec, b: spec, c: spec, d: spec, gone: spec}}",
			"vmsFrom: [{file: vms.csv, defaults: {instancetype: u1.small, labels: {b: file, c: file, d: file, gone: null}}}]",
			"vms: {a: {labels: {d: entry}, hostname: null}, old box: null, c: {labels: null}}",
		},
		[]string{
			"defaults: {image: fedora}",
			"vms: {a: {instancetype: u1.small, labels: {a: spec, b: file, c: row, d: entry}},",
			"  b: {instancetype: u1.small, labels: {a: spec, b: file, c: file, d: file}}, c: {memory: 1Gi}}",
		})
}

func TestAnRVToolsExport(t *testing.T) {
	const export = `VM,Powerstate,Template,SRM Placeholder,CPUs,Memory,Annotation,Owner,Owner,EFI Secure boot,Firmware,OS according to the configuration file
Web_01.Côrp,poweredOn,False,False,2,"16,384","two
lines",,,False,efi,Red Hat Enterprise Linux 9 (64-bit)
59,poweredOff,0,0,4,2224,,,,1,efi,Microsoft Windows Server 2022 (64-bit)
Golden Image,poweredOff,True,False,1,0,,,,False,bios,Other
Web_01.Corp,poweredOff,False,1,1,0,,,,False,bios,Other
,,,,,,Exported on Monday,,,,,
`
	assertSameVMs(t, export, strings.Split(`vmsFrom:
  file: vms.csv
  columns:
    vm: {field: name, clean: true}
    Powerstate: {field: runStrategy, values: {poweredOn: "", poweredOff: Halted}}
    Template: {skip: "true"}
    SRM Placeholder: {skip: "True"}
    CPUs: cpu
    Memory: {field: memory, unit: Mi}
    Firmware: firmware.boot
    EFI Secure boot: {field: firmware.boot, override: true, values: {"True": secure, "False": ""}}
    OS according to the configuration file:
      - {field: image, values: {Red Hat Enterprise Linux 9 (64-bit): rhel9, Microsoft Windows Server 2022 (64-bit): win2k22}}
      - {field: os, values: {Red Hat Enterprise Linux 9 (64-bit): linux, Microsoft Windows Server 2022 (64-bit): windows}}`, "\n"),
		[]string{
			"vms:",
			"  web-01-corp: {image: rhel9, cpu: 2, memory: 16Gi, firmware: {boot: efi}}",
			`  "59": {image: win2k22, os: windows, cpu: 4, memory: 2224Mi, firmware: {boot: secure}, runStrategy: Halted}`,
		})
}

func TestMistakesPointIntoTheFile(t *testing.T) {
	const foreign = "{file: vms.csv, columns: {VM: name, RAM: {field: memory, unit: Mi}, vCPUs: cpu}}"
	const badRole = "name,vars.role\na,web\nb,a b\n"
	usesRole := func(field string) string { return "{file: vms.csv, defaults: {" + field + "}}" }
	for _, c := range []struct{ source, csv, want string }{
		{"", "Lab\n\nname,annotations.a,Memory\na,\"x\ny\",4GB\n", `vms.csv:5:4: error: spec.vms.a.memory (column "Memory"): GB may count in 1000s`},
		{"", "name,memory\na,4096\n", "vms.csv:2:3: error: spec.vms.a.memory: 4096 has no unit; write 4096Mi"},
		{"", "name,labels.a\na,b c\n", "vms.csv:2:3: error: spec.vms.a.labels.a: \"b c\" is not a label value"},
		{usesRole(`hostname: "${vars.role}"`), badRole, `vms.csv:3:3: error: spec.vms.b.hostname (column "vars.role")`},
		{usesRole(`vmMetadata: {labels: {a: "x-${vars.role}"}}`), badRole, `vms.csv:3:3: error: spec.vms.b.vmMetadata.labels.a (column "vars.role")`},
		{usesRole(`ports: {a: {port: 80, route: {host: "${vars.role}.example.com"}}}`), badRole, `vms.csv:3:3: error: spec.vms.b.ports.a.route.host (`},
		{"", "name,SSHKeys\na,hunter2\n", `vms.csv:2:3: error: spec.vms.a.sshKeys[0] (column "SSHKeys")`},
		{"", "name,rng\na,hunter2\n", "vms.csv:2:3: error: spec.vms.a.rng: this cell is neither true nor false"},
		{"", "name,ports.http\na,hunter2\n", "vms.csv:2:3: error: spec.vms.a.ports.http: this cell is not a whole number"},
		{"", "name,count\na,1.000\n", "vms.csv:2:3: error: spec.vms.a.count: 1.000 may mean 1 or 1000"},
		{"", "name,tolerations\na,[*hunter2\n", "vms.csv:2:3: error: spec.vms.a.tolerations: a cell that starts with ["},
		{"", "name,memroy\na,1Gi\n", `vms.csv:1:6: error: column "memroy": unknown field "memroy"; did you mean memory?`},
		{"", "name,memory.size\na,1Gi\n", "memory has no fields"},
		{"", "name,memory,Memory\na,1Gi,2Gi\n", `vms.csv:1:13: error: column "Memory": columns 2 and 3 have the same heading`},
		{"", "name,cpu,cpu.sockets\na,1,2\n", `vms.csv:2:3: error: column "cpu": this cell disagrees with spec.vms.a.cpu.sockets`},
		{"", "name,memory\na,16,384\n", `vms.csv:2:1: error: this row has 3 cells and the header 2`},
		{"", "name,vars.a,vars.b\na,b,\nc,Doe, hunter2,\n", "vms.csv:3:1: error: this row has 4 cells and the header 3"},
		{foreign, "VM,vCPUs,RAM,Note,Host\na,1,16,384,,\nb,1,512,,\n", "vms.csv:2:1: error: this row has 6 cells and the header 5"},
		{"", "name,vars.a,\na,b,hunter2\n", "vms.csv:2:5: error: column 3 has no heading"},
		{"", "name,vars.a\na,\"hunter2\nb,c\n", "vms.csv:2:1: error: a quote in this row is not closed"},
		{"", "name,memory,cpu\na,1Gi,1\nb,1G", "vms.csv:3:1: error: the file ends after 2 of this row's 3 cells"},
		{"", "name,memory\n,,\n", "vms.csv:1:1: error: no row below this header is a VM"},
		{"", "", `vms.csv:1:1: error: no header with the column "name"`},
		{"", "a,hunter2\n", `vms.csv:1:1: error: no header with the column "name"`},
		{"", "name\ncaf\xe9\n", "save it as UTF-8"},
		{"", "app,1Gi\nname,memory\nweb,1Gi\n", `vms.csv:1:1: warning: column "name": this row stands above the header`},
		{"", "name,cpu\na,1\nb,2\nTotal,3\n", `vms.csv:4:1: error: column "name": this last row looks like the sheet's totals`},
		{"", "name,memory\n,1Gi\n", `vms.csv:2:1: error: column "name": this row has no name`},
		{"", "name\nweb\nWeb\n", `vms.csv:3:1: error: column "name": another row is also named web (vms.csv:2:1)`},
		{"", "name\nWeb 01\n", `vms.csv:2:1: error: column "name": "Web 01" is not a valid name, as web-01 would be`},
		{"", "name\nhunter2!\n", `vms.csv:2:1: error: column "name": this is not a valid name`},
		{"[vms.csv, vms.csv]", "name\na\n", "another row is also named a"},
		{"../vms.csv", "", "outside the repository"},
		{"{file: vms.csv, defaults: [a]}", "name\na\n", "spec.vmsFrom.defaults: expected a mapping"},
		{"{file: vms.csv, defaults: {memroy: 1Gi}}", "name\na\nb\n", `spec.vmsFrom.defaults.memroy: unknown field`},
		{"{columns: {VM: name}}", "", "file is required"},
		{foreign, "VM;RAM;vCPUs\na;1024;0\n", `vms.csv:2:8: error: spec.vms.a.cpu (column "vCPUs"): no VM can have 0`},
		{foreign, "VM;RAM;CPUs\na;1024;1\n", `spec.vmsFrom.columns.vCPUs: the header (vms.csv:1:1) has no column "vCPUs"; did you mean "CPUs"?`},
		{foreign, "VM;RAM;vCPUs;ram\na;1024;1;2\n", "columns 2 and 4 have the same heading"},
		{"{file: vms.csv, columns: {RAM: memory}}", "RAM\n1Gi\n", "map exactly one to name"},
		{"{file: vms.csv, columns: {VM: name, A: memroy}}", "VM,A\na,b\n", "spec.vmsFrom.columns.A: unknown field"},
		{"{file: vms.csv, columns: {VM: name, A: {field: cpu, unit: Mi}}}", "VM,A\na,b\n", "only a size"},
		{"{file: vms.csv, columns: {VM: name, A: {field: cpu, clean: true}}}", "VM,A\na,b\n", "only names"},
		{"{file: vms.csv, columns: {VM: name, A: {}}}", "VM,A\na,b\n", "nothing is done with this column"},
	} {
		if c.source == "" {
			c.source = "vms.csv"
		}
		_, found := renderRows(t, c.csv, smallDefaults, "vmsFrom: "+c.source)
		if got := lines(found); len(found) != 1 || !strings.Contains(got, c.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%q with %s:\nwant %s\n got %s", c.csv, c.source, c.want, got)
		}
	}
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	numbered := func(format string, n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for name, csv := range map[string]string{
		"rows":    "name\n" + numbered("vm-%d\n", 20_001),
		"lines":   "name\n" + strings.Repeat("name\n", 100_000),
		"cells":   "name\na" + strings.Repeat(",", 2_000_000),
		"columns": "name" + numbered(",vars.v%d", 1_000) + "\na\n",
		"count":   "name,count\n" + numbered("vm-%d,1000\n", 21),
	} {
		if _, found := renderRows(t, csv, smallDefaults, "vmsFrom: vms.csv"); len(found) != 1 || found[0].Rule != "limit-exceeded" {
			t.Errorf("%s: %.500s", name, lines(found))
		}
	}
}
